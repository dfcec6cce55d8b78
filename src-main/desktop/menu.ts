import { Menu, type MenuItemConstructorOptions } from 'electron'
import { MENU_COMMANDS, type MenuCommand, type MenuCommandId } from '../workbench'

type Entry = MenuCommandId | MenuItemConstructorOptions

const MAC = process.platform === 'darwin'
const LINE: MenuItemConstructorOptions = { type: 'separator' }

const FILE: readonly Entry[] = [
  'tab.new',
  'file.open',
  'file.save',
  'file.save-as',
  LINE,
  'directory.create',
  'directory.open',
  'directory.cassandra',
  'directory.sample',
  LINE,
  'file.import',
  'file.import-cassandra',
  'schema.export',
  LINE,
  'directory.check',
  'directory.snapshot',
  'directory.restore',
  LINE,
  'tab.close',
  'directory.close',
  ...(MAC ? [] : [LINE, { role: 'quit', accelerator: 'Ctrl+Q' } as const]),
]
const VIEW: readonly Entry[] = [
  'view.palette',
  'schema.focus',
  'tab.next',
  'tab.previous',
  LINE,
  'view.light',
  'view.dark',
  'view.system',
  LINE,
  { role: 'zoomIn' },
  { role: 'zoomOut' },
  { role: 'resetZoom' },
  { role: 'togglefullscreen' },
]
const SCHEMA: readonly Entry[] = ['schema.keyspace', 'schema.table', 'schema.index']
const CLUSTER: readonly Entry[] = [
  'cluster.connect',
  'cluster.settings',
  'cluster.unlock',
  'cluster.lock',
  LINE,
  'cluster.pull',
  'cluster.push',
  LINE,
  'cluster.close',
]
const QUERY: readonly Entry[] = [
  'console.run',
  'console.run-script',
  'work.cancel',
  LINE,
  'console.explain',
  'console.analyze',
  'console.plans',
  LINE,
  'console.history',
]

/** The commands start disabled. The page sees a shortcut first, and the menu only one that the page leaves. */
export function installMenu(run: (id: MenuCommandId) => void, help: readonly MenuItemConstructorOptions[]): void {
  const item = (entry: Entry): MenuItemConstructorOptions => {
    if (typeof entry !== 'string') return entry
    const { title, keys }: MenuCommand = MENU_COMMANDS[entry]
    return { id: entry, label: title, accelerator: keys, enabled: false, click: () => run(entry) }
  }
  const template: MenuItemConstructorOptions[] = [
    ...(MAC ? [{ role: 'appMenu' } as const] : []),
    { label: '&File', submenu: FILE.map(item) },
    { role: 'editMenu' },
    { label: '&View', submenu: VIEW.map(item) },
    { label: '&Schema', submenu: SCHEMA.map(item) },
    { label: '&Query', submenu: QUERY.map(item) },
    { label: '&Cluster', submenu: CLUSTER.map(item) },
    ...(MAC ? [{ role: 'windowMenu' } as const] : []),
    { role: 'help', label: '&Help', submenu: [...help, ...(MAC ? [] : [LINE, { role: 'about' } as const])] },
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(template))
}

export function enableOnly(ids: readonly string[]): void {
  for (const id of Object.keys(MENU_COMMANDS)) {
    const item = Menu.getApplicationMenu()?.getMenuItemById(id)
    if (item) item.enabled = ids.includes(id)
  }
}

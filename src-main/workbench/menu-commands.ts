export interface MenuCommand {
  readonly title: string
  /** As Electron spells an accelerator. */
  readonly keys?: string
  /** Where a browser keeps `keys` for itself. */
  readonly browserKeys?: string
}

/** The commands that both the native menu and the screens know. The screens import this file, so it imports nothing. */
export const MENU_COMMANDS = {
  'tab.new': { title: 'New console', keys: 'CmdOrCtrl+T', browserKeys: 'Alt+T' },
  'tab.close': { title: 'Close the tab', keys: 'CmdOrCtrl+W', browserKeys: 'Alt+W' },
  'tab.next': { title: 'Next tab', keys: 'Ctrl+PageDown', browserKeys: 'Alt+PageDown' },
  'tab.previous': { title: 'Previous tab', keys: 'Ctrl+PageUp', browserKeys: 'Alt+PageUp' },
  'directory.create': { title: 'Create a directory…', keys: 'CmdOrCtrl+Shift+N', browserKeys: 'Alt+Shift+N' },
  'directory.open': { title: 'Open a directory…', keys: 'CmdOrCtrl+Shift+O' },
  'directory.cassandra': { title: "Open Cassandra's files…" },
  'directory.sample': { title: 'Open the sample' },
  'directory.check': { title: 'Check the directory…' },
  'directory.snapshot': { title: 'Take a snapshot…' },
  'directory.restore': { title: 'Restore a snapshot…' },
  'directory.close': { title: 'Close the directory' },
  'cluster.connect': { title: 'Connect to a cluster…' },
  'cluster.settings': { title: 'Connection settings…' },
  'cluster.unlock': { title: 'Allow changes…' },
  'cluster.lock': { title: 'Make read-only' },
  'cluster.pull': { title: 'Pull into a directory…' },
  'cluster.push': { title: 'Push to a cluster…' },
  'cluster.close': { title: 'Close the connection' },
  'file.open': { title: 'Open a CQL file…', keys: 'CmdOrCtrl+O' },
  'file.save': { title: 'Save', keys: 'CmdOrCtrl+S' },
  'file.save-as': { title: 'Save as…', keys: 'CmdOrCtrl+Shift+S' },
  'file.import': { title: 'Import a file…', keys: 'CmdOrCtrl+I' },
  'file.import-cassandra': { title: "Load Cassandra's files…" },
  'schema.export': { title: 'Export the schema' },
  'schema.keyspace': { title: 'New keyspace…' },
  'schema.table': { title: 'New table…' },
  'schema.index': { title: 'New index…' },
  'schema.focus': { title: 'Go to the schema', keys: 'CmdOrCtrl+B' },
  'console.run': { title: 'Run the statement', keys: 'CmdOrCtrl+Enter' },
  'console.run-script': { title: 'Run the script', keys: 'CmdOrCtrl+Shift+Enter' },
  'console.explain': { title: 'Explain', keys: 'CmdOrCtrl+E' },
  'console.analyze': { title: 'Explain analyze', keys: 'CmdOrCtrl+Shift+E' },
  'console.plans': { title: 'Switch between results and plans', keys: 'CmdOrCtrl+Shift+L' },
  'console.history': { title: 'History', keys: 'CmdOrCtrl+Shift+H' },
  'work.cancel': { title: 'Cancel what the tab is running' },
  'view.palette': { title: 'Command palette…', keys: 'CmdOrCtrl+K' },
  'view.light': { title: 'Light theme' },
  'view.dark': { title: 'Dark theme' },
  'view.system': { title: "The system's theme" },
} as const satisfies Record<string, MenuCommand>

export type MenuCommandId = keyof typeof MENU_COMMANDS

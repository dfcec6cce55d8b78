import { expect, type Locator, type Page } from '@playwright/test'

export type Role = 'Partition key' | 'Clustering' | 'Static' | 'Regular'
export type KeyPart = 'Partition key' | 'Clustering order'

/** A scalar or a user type by its name, or a composite as its kind and its parts: `['map', 'text', ['list', 'int']]`. */
export type Type = string | readonly [kind: string, ...parts: Type[]]

/** Whichever designer is shown. */
export class DesignerPage {
  readonly screen: Locator
  readonly name: Locator
  readonly cql: Locator
  readonly side: Locator
  /** Why the design cannot run yet. */
  readonly obstacle: Locator

  constructor(private readonly page: Page) {
    this.screen = page.locator('.designer')
    this.name = this.screen.getByRole('textbox', { name: 'Name', exact: true })
    this.cql = this.screen.getByRole('region', { name: 'CQL' })
    this.side = this.screen.getByRole('complementary')
    this.obstacle = this.screen.locator('.obstacle')
  }

  button(name: string): Locator {
    return this.screen.getByRole('button', { name, exact: true })
  }

  field(label: string): Locator {
    return this.screen.getByLabel(label, { exact: true })
  }

  /** The row of a column whose role or type can be chosen. */
  row(column: string): Locator {
    const menu = (what: string) => this.page.getByLabel(`${what} of ${column}`, { exact: true })
    return this.screen.locator('.row').filter({ has: menu('Role').or(menu('Type')) })
  }

  part(part: KeyPart): Locator {
    return this.screen.getByRole('group', { name: part })
  }

  /** A column in the key. */
  chip(column: string): Locator {
    return this.screen.locator('.chip').getByRole('button', { name: column, exact: true })
  }

  /** Adds a field where the form is a type's. */
  async addColumn(name: string, type: Type, role?: Role): Promise<void> {
    await this.screen.getByRole('button', { name: /^Add a (column|field)$/ }).click()
    await this.screen.locator('.row .name input:focus').fill(name)
    await this.setType(name, type)
    if (role) await this.setRole(name, role)
  }

  async renameColumn(place: number, name: string): Promise<void> {
    await this.screen.getByLabel(new RegExp(`^Name of (column|field) ${place}$`)).fill(name)
  }

  setType(column: string, type: Type): Promise<void> {
    return this.build(`Type of ${column}`, type)
  }

  async setRole(column: string, role: Role): Promise<void> {
    await this.field(`Role of ${column}`).selectOption({ label: role })
  }

  /** With the pointer, from the list of columns to the end of the part, or to before one of its columns. */
  async drag(column: string, part: KeyPart, before?: string): Promise<void> {
    const target = before ? this.chip(before) : this.part(part)
    const { width = 0, height = 0 } = (await target.boundingBox()) ?? {}
    const targetPosition = before ? { x: 2, y: height / 2 } : { x: width - 4, y: height - 8 }
    await this.row(column).locator('.grip').dragTo(target, { targetPosition })
    await expect(this.part(part)).toContainText(column)
  }

  async reverse(column: string): Promise<void> {
    await this.screen.getByRole('button', { name: `the order of ${column}` }).click()
  }

  /** Waits for the next steps. */
  async create(): Promise<void> {
    await this.screen.getByRole('button', { name: /^Create the / }).click()
    await expect(this.screen).toContainText(/The \w+ .* is created/)
  }

  /** `consent` is the button of the question that a drop asks. */
  async alter(consent?: string): Promise<void> {
    await this.screen.getByRole('button', { name: /^Alter the / }).click()
    if (consent) await this.page.getByRole('dialog').getByRole('button', { name: consent }).click()
    await expect(this.cql).toContainText(/The \w+ is altered/)
  }

  /**
   * Fills a new table's form with: `sensor text` as the partition key, `at timestamp` clustering in descending order,
   * `site text` static, `value double` and `tags set<text>`.
   */
  async designReadings(name: string): Promise<void> {
    await this.name.fill(name)
    await this.renameColumn(1, 'sensor')
    await this.setType('sensor', 'text')
    await this.addColumn('at', 'timestamp')
    await this.drag('at', 'Clustering order')
    await this.reverse('at')
    await this.addColumn('site', 'text', 'Static')
    await this.addColumn('value', 'double')
    await this.addColumn('tags', ['set', 'text'])
  }

  private async build(label: string, type: Type): Promise<void> {
    const [kind, ...parts] = typeof type === 'string' ? [type] : type
    await this.field(label).selectOption({ label: kind })
    for (const [place, part] of parts.entries()) {
      const name = kind === 'map' ? ['key', 'value'][place] : kind === 'tuple' ? `element ${place + 1}` : 'element'
      await this.build(`${label}, ${name}`, part)
    }
  }
}

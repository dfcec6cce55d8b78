import type { Locator } from '@playwright/test'
import type { Host } from '../hosts/host'

export class StartPage {
  readonly refusal: Locator
  readonly recent: Locator

  constructor(private readonly host: Host) {
    this.refusal = host.page.getByRole('alert')
    this.recent = host.page.getByRole('region', { name: 'Recent' })
  }

  create(path: string): Promise<void> {
    return this.host.chooseFolder('Create a directory', path)
  }

  open(path: string): Promise<void> {
    return this.host.chooseFolder('Open a directory', path)
  }

  openRecent(path: string): Promise<void> {
    return this.recent.getByTitle(path, { exact: true }).click()
  }

  openSample(): Promise<void> {
    return this.host.page.getByRole('button', { name: 'Try the sample' }).click()
  }
}

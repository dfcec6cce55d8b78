import { openDatabase, type HostedDatabase } from '../../src-engine/query'
import { CREATE_KEYSPACE } from './scratch'
import { unsyncedFiles } from './unsynced-files'

/** A database with the keyspace `ks` in use, and a clock that moves only when told to. */
export class TestDatabase {
  db!: HostedDatabase
  private now = Date.UTC(2030, 0, 1, 0, 0, 0, 250)

  private constructor(
    private readonly directory: string,
    private readonly settings: object,
  ) {}

  static async create(directory: string, settings = {}) {
    const created = new TestDatabase(directory, settings)
    await created.open()
    await created.db.execute(CREATE_KEYSPACE)
    await created.db.execute('USE ks')
    return created
  }

  private async open() {
    this.db = await openDatabase(this.directory, {
      files: unsyncedFiles,
      clock: { now: () => this.now },
      settings: this.settings,
    })
  }

  async reopen() {
    const { keyspace } = this.db
    await this.db.close()
    await this.open()
    await this.db.execute(`USE "${keyspace}"`)
  }

  sleep(seconds: number) {
    this.now += seconds * 1000
  }
}

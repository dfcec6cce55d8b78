/** Why a folder is asked for, as a chooser's title. The screens import this file, so it imports nothing. */
export const FOLDER_PURPOSES = {
  open: 'Open a directory',
  create: 'Create a directory',
  check: 'Choose the directory to check',
  snapshot: 'Choose the snapshot to restore',
  cassandra: "Choose a folder of Cassandra's",
} as const

/** Only `create` may give a folder that does not exist. */
export type FolderPurpose = keyof typeof FOLDER_PURPOSES

export const IPC_CHANNEL = 'workbench'

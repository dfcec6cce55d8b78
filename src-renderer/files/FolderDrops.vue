<script setup lang="ts">
import { NButton } from 'naive-ui'
import { shallowRef } from 'vue'
import { DialogCard, Task, TaskProgress, useSessionStore } from '../common'
import { copyDroppedFolder, deliverFolder } from './folder-drop'

const session = useSessionStore()
const copying = shallowRef<Task>()

async function take(folders: readonly { entry: FileSystemDirectoryEntry; path: string | undefined }[]): Promise<void> {
  for (const { entry, path } of folders) {
    if (path) {
      await deliverFolder(path)
      continue
    }
    const task = (copying.value = Task.start())
    try {
      await deliverFolder(await copyDroppedFolder(entry, task).finally(() => (copying.value = undefined)))
    } catch (error) {
      return task.cancelling ? undefined : session.report(error)
    }
  }
}

/** It comes before the screens' own handlers, which take files. */
function drop(event: DragEvent): void {
  const folders = [...(event.dataTransfer?.items ?? [])].flatMap((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()]
    return entry?.isDirectory && file
      ? [{ entry: entry as FileSystemDirectoryEntry, path: window.sibylPathOf?.(file) }]
      : []
  })
  if (folders.length === 0) return
  event.preventDefault()
  event.stopPropagation()
  if (!copying.value && !session.busy) take(folders).catch(session.report)
}

/** Until the drop, a folder cannot be told from a file. A browser would show a file that nothing takes. */
function accept(event: DragEvent): void {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault()
}

addEventListener('drop', drop, { capture: true })
addEventListener('dragover', accept)
addEventListener('drop', accept)
</script>

<template>
  <DialogCard v-if="copying" label="Copying the folder" :width="520">
    <p class="muted">
      A page is not told where a folder lies, so it is copied. To read it in place, choose it instead.
    </p>
    <div class="bar">
      <TaskProgress :task="copying" />
      <NButton size="small" @click="copying.cancel()">Cancel</NButton>
    </div>
  </DialogCard>
</template>

<style scoped>
.bar {
  margin-top: 12px;
  padding: 0;
}
.bar .progress {
  flex: 1;
  min-width: 0;
}
</style>

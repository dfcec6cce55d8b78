import { useDialog } from 'naive-ui'
import { h, type VNode } from 'vue'
import type { ExportSource } from './export-job'
import ExportPanel from './ExportPanel.vue'

/** Gives the function that opens the export dialog. */
export function useExportDialog(): (source: ExportSource) => void {
  const dialogs = useDialog()
  return (source) => {
    const title = `Export ${source.name}`
    const dialog = dialogs.create({
      title,
      ...{ 'aria-label': title },
      style: 'width: 560px; overflow-wrap: anywhere',
      showIcon: false,
      closable: false,
      // The panel decides, since a running export must not be left behind.
      closeOnEsc: false,
      maskClosable: false,
      content: (): VNode => h(ExportPanel, { source, onClose: (): void => dialog.destroy() }),
    })
  }
}

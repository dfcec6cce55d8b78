import { useDialog } from 'naive-ui'
import type { VNodeChild } from 'vue'

export interface Question {
  readonly title: string
  /** Names what goes. */
  readonly content: string | (() => VNodeChild)
  /** The button that goes on: "Drop the table". */
  readonly yes: string
  readonly no?: string
  /** Whether stored data would be lost. */
  readonly destructive?: boolean
}

/** Asks in a dialog, and resolves to whether the user said yes. */
export function useConfirm(): (question: Question) => Promise<boolean> {
  const dialog = useDialog()
  return ({ title, content, yes, no = 'Cancel', destructive }) =>
    new Promise((resolve) => {
      const refuse = (): void => resolve(false)
      dialog.warning({
        title,
        content,
        ...{ 'aria-label': title },
        style: 'width: 520px; overflow-wrap: anywhere',
        closable: false,
        positiveText: yes,
        positiveButtonProps: { type: destructive ? 'error' : 'primary' },
        negativeText: no,
        onPositiveClick: () => resolve(true),
        onNegativeClick: refuse,
        onEsc: refuse,
        onMaskClick: refuse,
      })
    })
}

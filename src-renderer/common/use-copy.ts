import { useMessage } from 'naive-ui'
import { toErrorData } from '../../src-engine/errors'

/** Gives a function that puts text on the clipboard, and says so. `what` ends the sentence "Copied ...". */
export function useCopy(): (text: string, what: string) => void {
  const message = useMessage()
  return (text, what) =>
    void navigator.clipboard.writeText(text).then(
      () => message.success(`Copied ${what}`),
      (error: unknown) => message.error(`Could not copy: ${toErrorData(error).message}`),
    )
}

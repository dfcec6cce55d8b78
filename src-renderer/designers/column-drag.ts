const FORMAT = 'application/x-sibyl-column'

export function startDrag({ dataTransfer, currentTarget }: DragEvent, id: string): void {
  if (!dataTransfer) return
  dataTransfer.setData(FORMAT, id)
  dataTransfer.effectAllowed = 'move'
  const picture = (currentTarget as Element).closest('li')?.querySelector('.drag-picture')
  if (picture) dataTransfer.setDragImage(picture, 0, 0)
}

export function carriesColumn({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes(FORMAT) ?? false
}

/** Readable only at the drop. */
export function draggedColumn({ dataTransfer }: DragEvent): string | undefined {
  return dataTransfer?.getData(FORMAT) || undefined
}

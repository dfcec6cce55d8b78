import type { Picture } from '../../src-engine/plan/show'

/** Twice the SVG's size for sharp text, or as much less as keeps it within what browsers allow a canvas. */
function scaleFor(width: number, height: number): number {
  return Math.min(2, 16_000 / Math.max(width, height), Math.sqrt(64e6 / (width * height)))
}

export async function drawPng({ width, height, svg }: Picture): Promise<Blob> {
  const image = new Image()
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`
  await image.decode()
  const scale = scaleFor(width, height)
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale))
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob({ type: 'image/png' })
}

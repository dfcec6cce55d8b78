import type { PlanNode } from '../model'

export interface Box {
  readonly node: PlanNode
  readonly x: number
  readonly y: number
  readonly height: number
}

export type Point = readonly [x: number, y: number]

export interface Layout {
  readonly width: number
  readonly height: number
  /** None overlaps another. */
  readonly boxes: readonly Box[]
  /** Each runs at right angles from a child to its parent, as the rows do. */
  readonly edges: readonly (readonly Point[])[]
}

const GAP = 24
const MOST_ABREAST = 3

/** Whether the children go one below another, as the statements of a long batch do, and not side by side. */
export function isStacked({ children }: PlanNode): boolean {
  return children.length > MOST_ABREAST
}

/** The root on top, and each operator above its children. The origin is the top left corner. */
export function layOut(root: PlanNode, boxWidth: number, heightOf: (node: PlanNode) => number): Layout {
  const boxes: Box[] = []
  const edges: Point[][] = []

  function place(node: PlanNode, left: number, y: number): { box: Box; right: number; bottom: number } {
    const height = heightOf(node)
    const stacked = isStacked(node)
    const foot = y + height
    const children: Box[] = []
    let [right, bottom] = [left - GAP, foot]
    for (const child of node.children) {
      const placed = stacked ? place(child, left + 2 * GAP, bottom + GAP / 2) : place(child, right + GAP, foot + GAP)
      children.push(placed.box)
      right = Math.max(right, placed.right)
      bottom = Math.max(bottom, placed.bottom)
    }
    const x = stacked || children.length === 0 ? left : (children[0].x + children[children.length - 1].x) / 2
    for (const child of children) edges.push(stacked ? sideEdge(child, x + GAP, foot) : topEdge(child, x, foot))
    const box = { node, x, y, height }
    boxes.push(box)
    return { box, right: Math.max(right, x + boxWidth), bottom }
  }

  function topEdge(child: Box, parentX: number, foot: number): Point[] {
    const [from, to, turn] = [child.x + boxWidth / 2, parentX + boxWidth / 2, child.y - GAP / 3]
    return [
      [from, child.y],
      [from, turn],
      [to, turn],
      [to, foot],
    ]
  }

  function sideEdge(child: Box, x: number, foot: number): Point[] {
    const y = child.y + Math.min(GAP, child.height) / 2
    return [
      [child.x, y],
      [x, y],
      [x, foot],
    ]
  }

  const { right, bottom } = place(root, 0, 0)
  return { width: right, height: bottom, boxes, edges }
}

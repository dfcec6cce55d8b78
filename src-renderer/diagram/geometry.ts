export interface Point {
  readonly x: number
  readonly y: number
}

export interface Size {
  readonly width: number
  readonly height: number
}

export interface Rect extends Point, Size {}

/** A point of the diagram lies on the screen at `scale` times itself, plus `x` and `y`. */
export interface View extends Point {
  readonly scale: number
}

const LEAST_SCALE = 0.05
const MOST_SCALE = 3
/** A small diagram is not blown up further to fit. */
const MOST_FITTED_SCALE = 1.25
/** How far from the screen's edge a box is brought. */
const CLEARANCE = 24

function centreOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 }
}

export function centred(rect: Rect, screen: Size, scale: number): View {
  const { x, y } = centreOf(rect)
  return { x: screen.width / 2 - x * scale, y: screen.height / 2 - y * scale, scale }
}

export function fitted({ width, height }: Size, screen: Size): View {
  const scale = Math.min(MOST_FITTED_SCALE, screen.width / width, screen.height / height)
  return centred({ x: 0, y: 0, width, height }, screen, Math.max(LEAST_SCALE, scale))
}

/** What lies under the screen's point `about` stays there. */
export function zoomed(view: View, factor: number, about: Point): View {
  const scale = Math.max(LEAST_SCALE, Math.min(MOST_SCALE, view.scale * factor))
  const ratio = scale / view.scale
  return { x: about.x - (about.x - view.x) * ratio, y: about.y - (about.y - view.y) * ratio, scale }
}

/** Pans no further than it takes to show the rectangle, or else its top left corner. */
export function revealing(view: View, rect: Rect, screen: Size): View {
  const along = (offset: number, start: number, length: number, room: number): number =>
    Math.max(CLEARANCE - start * view.scale, Math.min(offset, room - CLEARANCE - (start + length) * view.scale))
  return {
    ...view,
    x: along(view.x, rect.x, rect.width, screen.width),
    y: along(view.y, rect.y, rect.height, screen.height),
  }
}

/** The nearest of the rectangles that lie in a direction, which is one step along an axis. One in line is preferred. */
export function nearestToward<One extends Rect>(all: readonly One[], from: Rect, direction: Point): One | undefined {
  const start = centreOf(from)
  const costs = all.map((one) => {
    const { x, y } = centreOf(one)
    const gapX = Math.abs(x - start.x) - (one.width + from.width) / 2
    const gapY = Math.abs(y - start.y) - (one.height + from.height) / 2
    const [ahead, aside] = direction.x === 0 ? [gapY, gapX] : [gapX, gapY]
    const isToward = (x - start.x) * direction.x + (y - start.y) * direction.y > 0 && ahead >= 0
    return isToward ? ahead + 4 * Math.max(0, aside) : Infinity
  })
  const least = Math.min(...costs)
  return least === Infinity ? undefined : all[costs.indexOf(least)]
}

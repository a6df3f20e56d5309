// Which part of the world is in view, and the gestures that change that.
// Lengths are in the screen's own pixels. A cell is always a whole number of pixels, or a pixel a
// whole number of cells, so walls stay sharp.

/** @typedef {[x: number, y: number]} MazePoint */
/** @typedef {{x: number, y: number, w: number, h: number}} CellArea */

const LARGEST_CELL = 160;
const MAZE_MARGIN = 6;
const FOLLOWING_CELL = 18;

/** @param {number} value @param {number} low @param {number} high */
function limitTo(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

class MazeCamera {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    /** @type {MazePoint} */
    this.world = [width, height];
    /** @type {MazePoint} The size of the view. */
    this.size = [1, 1];
    /** @type {MazePoint} In cells. */
    this.center = [width / 2, height / 2];
    /** How many of the screen's pixels make one pixel of CSS. */
    this.density = 1;
    /** 0 while the whole world is fitted to the view. */
    this.wantedScale = 0;
    this.following = false;
  }

  /** Pixels per cell. */
  get scale() {
    return Math.max(this.wantedScale && this.wholeScale(this.wantedScale), this.fittingScale);
  }

  get fittingScale() {
    const room = this.size.map((size) => Math.max(1, size - 2 * MAZE_MARGIN * this.density));
    return this.wholeScale(Math.min(room[0] / this.world[0], room[1] / this.world[1]));
  }

  get zoomed() {
    return this.scale > this.fittingScale;
  }

  /** Where the world's top left corner is in the view. */
  get origin() {
    const center = this.limitedCenter();
    return this.size.map((size, axis) => Math.round(size / 2 - center[axis] * this.scale));
  }

  /** @param {number} scale */
  wholeScale(scale) {
    if (scale >= 1) return Math.floor(Math.min(scale, LARGEST_CELL * this.density));
    // The walls of most mazes are on every second cell. An odd number would show false stripes.
    return 1 / (2 * Math.ceil(0.5 / scale - 1e-9));
  }

  /** The centre, limited so that the view never leaves the world. */
  limitedCenter() {
    return this.world.map((cells, axis) => {
      const room = this.size[axis] / 2 - MAZE_MARGIN * this.density;
      const half = Math.min(room / this.scale, cells / 2);
      return limitTo(this.center[axis], half, cells - half);
    });
  }

  /** @param {number[]} point */
  toWorld(point) {
    return this.origin.map((origin, axis) => (point[axis] - origin) / this.scale);
  }

  /** @returns {CellArea} The cells in view. It begins with the first cell of a pixel. */
  visible() {
    const group = Math.max(1, Math.round(1 / this.scale));
    const [x, y] = this.toWorld([0, 0]).map((at) => Math.max(0, Math.floor(at / group) * group));
    const [right, bottom] = this.toWorld(this.size).map((at, axis) =>
      Math.min(this.world[axis], Math.ceil(at / group) * group),
    );
    return { x, y, w: right - x, h: bottom - y };
  }

  /** @param {number} steps @param {number[]} [about] A point of the view that stays in place. */
  zoom(steps, about = this.size.map((size) => size / 2)) {
    const [x, y] = this.toWorld(about);
    for (let step = 0; step < Math.abs(steps); step++) {
      const scale = this.scale;
      const nearer = scale >= 1 ? scale + 1 : 1 / Math.max(1, Math.round(1 / scale) - 2);
      this.wantedScale = steps < 0 ? scale / 1.3 : Math.max(scale * 1.35, nearer);
    }
    if (!this.zoomed) this.wantedScale = 0;
    this.center = [
      x - (about[0] - this.size[0] / 2) / this.scale,
      y - (about[1] - this.size[1] / 2) / this.scale,
    ];
  }

  fit() {
    this.wantedScale = 0;
    this.following = false;
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const [x, y] = this.limitedCenter();
    this.center = [x - dx / this.scale, y - dy / this.scale];
    this.following = false;
  }

  /** Following also zooms in, if the whole world is in view. */
  toggleFollowing() {
    this.following = !this.following;
    if (this.following && !this.zoomed) {
      this.wantedScale = Math.max(FOLLOWING_CELL * this.density, this.scale * 1.6);
    }
  }

  /**
   * Move smoothly toward the robot, and keep it in view.
   * @param {MazePoint} robot @param {number} seconds
   * @returns {boolean} Whether there is still some way to go.
   */
  follow(robot, seconds) {
    const reach = Math.min(...this.size) / 3 / this.scale;
    const [dx, dy] = robot.map((at, axis) =>
      limitTo((this.center[axis] - at) * Math.exp(-6 * seconds), -reach, reach),
    );
    this.center = [robot[0] + dx, robot[1] + dy];
    return Math.hypot(dx, dy) * this.scale > 0.5;
  }
}

const WHEEL_PER_ZOOM = 40;
const PINCH_PER_ZOOM = 1.25;

/** Drag to pan, and pinch or Ctrl+wheel to zoom. A fitted maze lets the page around it scroll. */
class MazeGestures {
  /**
   * @param {HTMLElement} element
   * @param {MazeCamera} camera
   * @param {(event: MouseEvent) => MazePoint} pointOf Where an event is in the camera's view.
   * @param {() => void} changed
   */
  constructor(element, camera, pointOf, changed) {
    this.element = element;
    this.camera = camera;
    this.pointOf = pointOf;
    /** @type {MazePoint | null} */
    this.pointer = null;
    /** @type {Map<number, MazePoint>} */
    this.pressed = new Map();
    this.pinchWidth = 0;
    this.wheelTotal = 0;

    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.move(event));
    element.addEventListener("pointerup", (event) => this.release(event));
    element.addEventListener("pointercancel", (event) => this.release(event));
    element.addEventListener("pointerleave", () => {
      this.pointer = null;
    });
    element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    element.addEventListener("touchmove", (event) => this.preventScrollingInPinch(event), {
      passive: false,
    });
    for (const name of ["pointerdown", "pointermove", "pointerleave", "wheel"]) {
      element.addEventListener(name, changed, { passive: true });
    }
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button !== 0) return;
    this.element.setPointerCapture(event.pointerId);
    this.pointer = this.pointOf(event);
    this.pressed.set(event.pointerId, this.pointer);
    this.pinchWidth = 0;
  }

  /** @param {PointerEvent} event */
  release(event) {
    this.pressed.delete(event.pointerId);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const point = this.pointOf(event);
    const before = this.pressed.get(event.pointerId);
    this.pointer = before ? null : point;
    if (!before) return;
    this.pressed.set(event.pointerId, point);
    const count = this.pressed.size;
    if (this.camera.zoomed) {
      this.camera.pan((point[0] - before[0]) / count, (point[1] - before[1]) / count);
    }
    if (count === 2) this.pinch();
  }

  pinch() {
    const [a, b] = this.pressed.values();
    const width = Math.max(1, Math.hypot(a[0] - b[0], a[1] - b[1]));
    this.pinchWidth ||= width;
    const steps = Math.trunc(Math.log(width / this.pinchWidth) / Math.log(PINCH_PER_ZOOM));
    if (steps) {
      this.camera.zoom(steps, [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
      this.pinchWidth = width;
    }
  }

  /** Two fingers on the maze must not scroll the page. @param {TouchEvent} event */
  preventScrollingInPinch(event) {
    if (event.targetTouches.length > 1 && event.cancelable) event.preventDefault();
  }

  /** A pinch on a touchpad also arrives as Ctrl+wheel. @param {WheelEvent} event */
  wheel(event) {
    const { camera } = this;
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_PER_ZOOM;
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      this.wheelTotal += event.deltaY * pixels;
      if (Math.abs(this.wheelTotal) >= WHEEL_PER_ZOOM) {
        camera.zoom(-Math.sign(this.wheelTotal), this.pointOf(event));
        this.wheelTotal = 0;
      }
    } else if (camera.zoomed) {
      event.preventDefault();
      camera.pan(-event.deltaX * pixels * camera.density, -event.deltaY * pixels * camera.density);
    }
  }
}

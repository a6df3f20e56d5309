// Apply and undo the changes that Python has listed.

/** The state of the maze, which can be moved to any moment. */
class MazeHistory {
  /** @param {MazeData} data */
  constructor(data) {
    this.data = data;
    this.cellCount = data.width * data.height;
    this.state = new Int32Array(2 * this.cellCount + data.figures.length);
    this.state.set(data.first);
    /** @type {Set<MazeFigure>} */
    this.figures = new Set();
    /** @type {number[]} */
    this.changedCells = [];
    this.isChanged = new Uint8Array(this.cellCount);
    this.ends = Int32Array.from(data.counts);
    this.slots = Int32Array.from(data.slotSteps);
    for (const sums of [this.ends, this.slots]) {
      for (let n = 1; n < sums.length; n++) sums[n] += sums[n - 1];
    }
    /** A change that has been made holds the value that it replaced, so that it can be undone. */
    this.values = Int32Array.from(data.values);
    this.done = 0;
  }

  /** @param {number} moment */
  seek(moment) {
    const wanted = this.ends[limitTo(moment, 0, this.ends.length - 1)];
    while (this.done < wanted) this.swap(this.done++);
    while (this.done > wanted) this.swap(--this.done);
  }

  /** @param {number} change */
  swap(change) {
    const slot = this.slots[change];
    const value = this.values[change];
    this.values[change] = this.state[slot];
    this.state[slot] = value;
    const cell = slot % this.cellCount;
    if (slot >= 2 * this.cellCount) {
      const figure = this.data.figures[slot - 2 * this.cellCount];
      if (value) this.figures.add(figure);
      else this.figures.delete(figure);
    } else if (!this.isChanged[cell]) {
      this.isChanged[cell] = 1;
      this.changedCells.push(cell);
    }
  }

  /** The cells that have changed since the last call. */
  takeChangedCells() {
    const cells = this.changedCells;
    for (const cell of cells) this.isChanged[cell] = 0;
    this.changedCells = [];
    return cells;
  }

  /** The same number for cells that look the same. @param {number} cell */
  lookNumberOf(cell) {
    return this.state[cell] + this.data.cellLooks.length * this.state[this.cellCount + cell];
  }

  /** @param {number} cell @returns {CellLook} */
  lookOf(cell) {
    const [tile, label] = this.data.cellLooks[this.state[cell]];
    return { tile: this.data.tiles[tile], label, variables: this.variablesIn(cell) };
  }

  /** The tint that variables give a tiny cell, if any. @param {number} cell */
  farTintIn(cell) {
    const look = this.data.variableLooks[this.state[this.cellCount + cell]];
    if (!look) return null;
    const [farTint] = this.data.variableStyles[look[0]];
    return farTint;
  }

  /** Put a look's texts into its style. @param {number} cell @returns {VariableLook | null} */
  variablesIn(cell) {
    const look = this.data.variableLooks[this.state[this.cellCount + cell]];
    if (!look) return null;
    const [farTint, isWritten, details] = this.data.variableStyles[look[0]];
    /** @param {string} position */
    const textAt = (position) => position && String(look[Number(position)]);
    /** @type {VariableParts[]} */
    const withTexts = details.map(([tints, arrows, middle, corners]) => [
      tints,
      arrows,
      textAt(middle),
      corners.map(([color, text, corner, isFilled]) => [color, textAt(text), corner, isFilled]),
    ]);
    return [farTint, isWritten, withTexts];
  }
}

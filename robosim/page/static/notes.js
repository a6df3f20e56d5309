// Read the notes that Python made of a replay. The files notes.py, runs.py and panes.py write them.

/** @typedef {Record<string, number[]>} Columns Each list has one entry for each moment. */
/**
 * @typedef {object} RunNotes
 * @property {string} name
 * @property {boolean} hasMapChip
 * @property {string} whyNoMaze
 * @property {any} maze
 * @property {Columns} columns
 * @property {Columns} counts
 * @property {string[]} printed
 * @property {string[][]} table The headings, and then the rows. It is empty if there is no table.
 */
/**
 * @typedef {object} PaneNotes
 * @property {{name: string, lines: [number, string][][]}[]} files
 * @property {Columns} columns
 */
/**
 * @typedef {object} Notes
 * @property {{name: string, width: number, height: number}} world
 * @property {string} tableName
 * @property {boolean} isProgram
 * @property {boolean} isLight
 * @property {boolean} isLarge
 * @property {number[]} speeds
 * @property {number} speed
 * @property {number} smoothFrom
 * @property {number} stepSeconds
 * @property {number} ticksInAStep
 * @property {string} curveName
 * @property {number[][]} curves
 * @property {number[]} backtracks
 * @property {number[]} lostCalls
 * @property {string} notice
 * @property {Columns} columns
 * @property {any[]} values Most columns hold indexes into this list.
 * @property {RunNotes[]} runs
 * @property {PaneNotes | null} panes
 */

/**
 * @param {string} packed JSON, compressed with gzip and written in base 64.
 * @returns {Promise<Notes>}
 */
async function readNotes(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  /** @type {Notes} */
  const notes = await new Response(stream).json();
  const ofRuns = notes.runs.flatMap((run) => [run.columns, run.counts]);
  for (const columns of [notes.columns, notes.panes?.columns ?? {}, ...ofRuns]) {
    // Each entry was written as the difference from the one before.
    for (const column of Object.values(columns)) {
      for (let n = 1; n < column.length; n++) column[n] += column[n - 1];
    }
  }
  return notes;
}

// The code, the stack, the variables and the printed text.

const STACK_ROWS_WHILE_MOVING = 30;
const STACK_ROWS = 1000;
const PRINTED_CHARACTERS = 20_000;

class CodePanes {
  /**
   * @param {HTMLElement} root
   * @param {Notes} notes
   * @param {PaneNotes} panes
   */
  constructor(root, notes, panes) {
    this.notes = notes;
    this.panes = panes;
    this.code = part(root, ".code");
    this.stack = part(root, ".stack");
    this.variables = part(root, ".variables");
    this.file = -1;
    this.line = /** @type {HTMLElement | undefined} */ (undefined);
    this.shownStack = "";
    this.shownVariables = "";
  }

  /**
   * @param {Clock} clock
   * @param {MazeThemeName} theme
   */
  draw(clock, theme) {
    this.drawCode(clock.moment);
    this.drawStack(clock.moment, clock.isMoving ? STACK_ROWS_WHILE_MOVING : STACK_ROWS);
    this.drawVariables(clock.moment, theme);
  }

  /** @param {number} now */
  drawCode(now) {
    const { file, line, failed } = this.panes.columns;
    // After the strategy has returned there is no current line, so the last one that ran is shown.
    let moment = now;
    while (moment > 0 && !line[moment]) moment--;
    if (!line[moment]) moment = now;
    const rows = part(this.code, ".rows");
    if (file[moment] !== this.file) {
      this.file = file[moment];
      const { name, lines } = this.panes.files[this.file];
      setText(part(this.code, ".file"), name);
      this.code.hidden = !lines.some((pieces) => pieces.length);
      rows.replaceChildren();
      for (const [n, pieces] of lines.entries()) rows.append(codeLine(pieces, n + 1));
    }
    const words = moment === now ? "line" : "ended after line";
    setText(part(this.code, ".remark"), line[moment] ? `${words} ${line[moment]}` : "");
    this.code.classList.toggle("failed", failed[moment] > 0);
    const current = /** @type {HTMLElement | undefined} */ (rows.children[line[moment] - 1]);
    this.line?.removeAttribute("aria-current");
    this.line?.classList.remove("last");
    if (moment === now) current?.setAttribute("aria-current", "step");
    else current?.classList.add("last");
    if (current === this.line) return;
    this.line = current;
    if (!current) return;
    // Only this pane scrolls. `scrollIntoView` would also move the page around the player.
    const margin = Math.min(2 * current.offsetHeight, rows.clientHeight / 4);
    const lowest = current.offsetTop + current.offsetHeight + margin - rows.clientHeight;
    rows.scrollTop = limitTo(rows.scrollTop, lowest, current.offsetTop - margin);
  }

  /**
   * @param {number} moment
   * @param {number} maxRows
   */
  drawStack(moment, maxRows) {
    const { frame, returned, stackNote } = this.panes.columns;
    const values = this.notes.values;
    setText(part(this.stack, ".warning"), values[stackNote[moment]]);
    const key = [frame[moment], returned[moment], maxRows].join();
    if (key === this.shownStack) return;
    this.shownStack = key;

    // The first row is kept for the call that has just returned, so the other rows never jump.
    const rows = [element("div", "row")];
    if (values[returned[moment]]) {
      const [number, status, place, value] = values[returned[moment]];
      const [, depth, text] = values[number];
      rows[0] = stackRow(depth, text, place, status, ` → ${value}`);
    }
    let call = values[frame[moment]];
    setText(part(this.stack, ".remark"), call ? `depth ${withCommas(call[1])}` : "");
    while (call && rows.length <= maxRows) {
      const [caller, depth, text, place] = call;
      rows.push(stackRow(depth, text, place, rows.length === 1 ? "current" : "", ""));
      call = values[caller];
    }
    if (call) rows.push(listRow("muted", `and ${withCommas(call[1])} more`));
    part(this.stack, ".rows").replaceChildren(...rows);
  }

  /**
   * @param {number} moment
   * @param {MazeThemeName} theme
   */
  drawVariables(moment, theme) {
    const { scope, variables } = this.panes.columns;
    const values = this.notes.values;
    setText(part(this.variables, ".remark"), values[scope[moment]]);
    const key = [variables[moment], theme].join();
    if (key === this.shownVariables) return;
    this.shownVariables = key;

    let widest = 0;
    const rows = values[variables[moment]].map((/** @type {number} */ number) => {
      if (typeof values[number] === "string") return listRow("muted", values[number]);
      const [label, text, note, hasChanged, depth, pin] = values[number];
      const sample = element("span", "sample");
      if (pin) {
        const entry = { symbol: "variable", shape: pin[0], color: pin[1], level: 0 };
        sample.append(legendPicture(entry, this.notes.runs[0].maze, theme));
      }
      widest = Math.max(widest, label.length);
      const name = element("span", "label", "  ".repeat(depth) + label);
      const value = element("span", "text", text);
      value.title = text;
      return listRow(
        hasChanged ? "changed" : "",
        sample,
        name,
        value,
        element("span", "note", note),
      );
    });
    this.variables.style.setProperty("--label-width", `${widest}ch`);
    part(this.variables, ".rows").replaceChildren(...rows);
  }
}

/**
 * On a narrow screen the panes are one above another. A button leads to the lower ones, and back.
 * @param {HTMLElement} root
 */
function offerLowerPanes(root) {
  const panes = part(root, ".panes");
  const button = part(root, ".more");
  const firstText = button.textContent ?? "";
  const isScrolled = () => panes.scrollTop > (panes.scrollHeight - panes.clientHeight) / 2;
  button.addEventListener("click", () => {
    panes.scrollTop = isScrolled() ? 0 : panes.scrollHeight;
  });
  panes.addEventListener("scroll", () => {
    setText(button, isScrolled() ? "Back to the maze ↑" : firstText);
  });
}

class TablePane {
  /**
   * Every row has its room from the start, so that nothing moves when it appears.
   * @param {HTMLElement} root
   * @param {RunNotes} run
   */
  constructor(root, run) {
    this.counts = run.columns.rows;
    const [headings, ...rows] = run.table.map((texts, n) =>
      element("tr", "", ...texts.map((text) => element(n ? "td" : "th", "", text))),
    );
    this.rows = rows;
    part(root, ".table thead").append(headings);
    for (const row of rows) part(root, ".table tbody").append(row);
  }

  /** @param {number} moment */
  draw(moment) {
    for (const [n, row] of this.rows.entries()) {
      row.classList.toggle("waiting", n >= this.counts[moment]);
    }
  }
}

class PrintedPane {
  /**
   * @param {HTMLElement} root
   * @param {RunNotes} run
   */
  constructor(root, run) {
    this.run = run;
    this.rows = part(root, ".printed .rows");
    this.text = run.printed.join("");
    this.lengths = [0];
    for (const [n, piece] of run.printed.entries()) {
      this.lengths.push(this.lengths[n] + piece.length);
    }
    this.shownLength = 0;
  }

  /** @param {number} moment */
  draw(moment) {
    const length = this.lengths[this.run.columns.printed[moment]];
    if (length === this.shownLength) return;
    this.shownLength = length;
    setText(this.rows, this.text.slice(Math.max(0, length - PRINTED_CHARACTERS), length));
    this.rows.scrollTop = this.rows.scrollHeight;
  }
}

/**
 * @param {[number, string][]} pieces
 * @param {number} number
 */
function codeLine(pieces, number) {
  const line = element("div", "line");
  for (const [kind, text] of pieces) line.append(element("span", `token-${kind}`, text));
  if (pieces.length) line.dataset.number = String(number);
  return line;
}

/**
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function listRow(className, ...children) {
  const row = element("div", `row ${className}`, ...children);
  row.setAttribute("role", "listitem");
  return row;
}

/**
 * @param {number} depth
 * @param {string} text
 * @param {string} place
 * @param {string} status
 * @param {string} value
 */
function stackRow(depth, text, place, status, value) {
  const row = listRow(
    "",
    element("span", "depth", withCommas(depth)),
    element("span", "text", text),
    element("span", "returned", value),
    element("span", "note", place),
  );
  row.title = text + value;
  if (status) row.dataset.status = status;
  return row;
}

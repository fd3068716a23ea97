// 盤面編集: setting up a position from the pieces of one set. What is set up is stored at every change.

/** @import { Picker, Piece, Side } from "../../../review/page/src/types.js" */
/** @import { Change, Edited } from "../types.js" */
import { drawHeld } from "../../../review/page/src/board.js";
import { bindControls } from "../../../review/page/src/controls.js";
import { button, byId, html, keepingFocus } from "../../../review/page/src/dom.js";
import { HELD, isSquare, other, RANKS, readSfen, SIDES } from "../../../review/page/src/position.js";
import { drawTable, listenToTable } from "../../../review/page/src/table.js";
import { MARK, t } from "../../../review/page/src/words.js";
import { edit, problemSfen, situationOf } from "../engine.js";
import { present } from "../frame.js";
import { addressOf, START } from "../game.js";
import { causeOf, notify } from "../notice.js";
import { load, save } from "../store.js";
import side from "./editor.html";
import buttons from "./editor-buttons.html";
import { mountBoard } from "./parts.js";

const SQUARES = [...RANKS].flatMap((rank) => [..."987654321"].map((file) => file + rank));
const LONE_KING = "4k4/9/9/9/9/9/9/9/9 b - 1";

/** The place of a piece off the board is its holder and its kind: `black-P`, `box-K`. @implements {Picker} */
class Editor {
  /** @type {string | null} */
  selected = null;
  /** Whose a piece from the box becomes. @type {Side} */
  boxSide = "black";
  /** The earlier positions. @type {string[]} */
  history = [];

  /** @param {Edited} edited */
  constructor(edited) {
    this.edited = edited;
  }

  get position() {
    return readSfen(this.edited.sfen);
  }

  get origins() {
    const { board, hands } = this.position;
    const holders = Object.entries({ ...hands, box: this.edited.box });
    const held = holders.flatMap(([holder, counts]) =>
      Object.keys(counts).flatMap((kind) => (counts[kind] ? `${holder}-${kind}` : [])),
    );
    return [...board.keys(), ...held];
  }

  /** A piece that is put on another in a hand or the box goes there too. */
  get targets() {
    return this.selected ? [...SQUARES, ...SIDES, "box", ...this.origins] : [];
  }

  /** @type {Picker["inHand"]} */
  inHand(kind, side) {
    return `${side}-${kind}`;
  }

  /** @param {string | null} origin */
  select(origin) {
    this.selected = origin;
    this.draw();
  }

  /** @param {string} place */
  pick(place) {
    const { selected } = this;
    if (!selected) return this.select(place);
    const [[from, kind], [to]] = [selected.split("-"), place.split("-")];
    if (from === to && isSquare(to)) return this.change({ turn_over: to });
    if (from === to) return this.select(place === selected || place === to ? null : place);
    /** @type {Piece} */
    const piece = this.position.board.get(from) ?? { kind, side: SIDES.find((side) => side === from) ?? this.boxSide };
    this.change({ transfer: { ...piece, from, to } });
  }

  /** @type {(change: Change | null, sfen?: string) => void} */
  change(change, sfen = this.edited.sfen) {
    const edited = edit(sfen, change);
    if (edited.sfen !== this.edited.sfen) this.history.push(this.edited.sfen);
    this.#become(edited);
  }

  undo() {
    this.#become(edit(this.history.pop() ?? this.edited.sfen, null));
  }

  /** @param {Edited} edited */
  #become(edited) {
    this.edited = edited;
    save("draft", edited.sfen, "edit");
    this.select(null);
  }

  draw() {
    const { position, edited } = this;
    keepingFocus(() => {
      drawTable({ position, near: "black", entry: this }, { ...START, handicap: null });
      this.#drawBox();
    });
    const remark = edited.fault ? causeOf(edited.fault) : t("edit-help");
    byId("status").replaceChildren(html("span", { class: edited.fault ? "blunder" : "faint" }, remark));
    byId("title").textContent = t("edit-title");
    byId("turn").textContent = t("edit-turn", { mark: MARK[position.side], side: t(`side-${position.side}`) });
    byId("undo").toggleAttribute("disabled", !this.history.length);
    for (const id of ["to-explore", "to-play"]) byId(id).toggleAttribute("disabled", !!edited.fault);
    byId("to-solve").toggleAttribute("disabled", !edited.is_composed);
  }

  /** The box's name takes a selected piece. With none, it changes whose the box's pieces are. */
  #drawBox() {
    const { edited, boxSide, selected } = this;
    const takes = selected && !selected.startsWith("box");
    const press = () => {
      if (takes) return this.pick("box");
      this.boxSide = other(boxSide);
      this.draw();
    };
    const name = button(
      { class: takes ? "name target" : "name", "data-key": "box" },
      press,
      t("edit-box") + MARK[boxSide],
    );
    const kinds = ["K", ...HELD].filter((kind) => edited.box[kind]);
    const pieces = kinds.map((kind) => drawHeld(kind, edited.box[kind], boxSide === "white", this, `box-${kind}`));
    byId("box").replaceChildren(name, ...pieces);
  }
}

/** Opens the editor on a position. 元に戻す brings back the one that was being set up. @param {string} sfen */
export async function editPosition(sfen) {
  save("draft", await load("draft", "edit"), "edit-before");
  save("draft", sfen.replace(/\d+$/, "1"), "edit");
  location.assign("#edit");
}

/** @param {AbortSignal} signal */
export async function showEditor(signal) {
  const even = situationOf(START).sfen;
  const [sfen = even, before] = await Promise.all([load("draft", "edit"), load("draft", "edit-before")]);
  const editor = new Editor(edit(sfen, null));
  if (before && before !== sfen) editor.history.push(before);
  signal.throwIfAborted();
  mountBoard("editing", side, buttons);
  byId("table").append(html("div", { id: "box", class: "hand" }));
  const game = () => ({ ...START, sfen: editor.edited.sfen });
  const actions = {
    turn: () => editor.change({ side_to_move: other(editor.position.side) }),
    "left-over": () => editor.change({ left_over_to: "white" }),
    even: () => editor.change(null, even),
    "lone-king": () => editor.change(null, LONE_KING),
    undo: () => editor.undo(),
    "to-explore": () => location.assign(addressOf("explore", game())),
    "to-play": () => location.assign(addressOf("play", game())),
    "to-solve"() {
      try {
        problemSfen(game());
        location.assign(addressOf("solve", game()));
      } catch (error) {
        notify(causeOf(error));
      }
    },
  };
  bindControls(actions, signal);
  listenToTable(() => editor);
  present(() => editor.draw());
}

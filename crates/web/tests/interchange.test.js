// What other programs read from the records that the binary writes: tsshogi, which is ShogiHome's library, and
// json-kifu-format, which is Kifu for JS's. No browser takes part.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import jsonKifuFormat from "json-kifu-format";
import { Color, importCSA, importJKFString, importKI2, importKIF, Move } from "tsshogi";
import { command } from "./support.js";

const { JKFPlayer } = jsonKifuFormat;

const READERS = { kif: importKIF, ki2: importKI2, csa: importCSA, jkf: importJKFString };
/** Whether the side to move wins, for each of tsshogi's endings that has a winner. @type {Record<string, boolean>} */
const TURN_WINS = {
  resign: false,
  mate: false,
  timeout: false,
  foulLose: false,
  loseByDefault: false,
  foulWin: true,
  enteringOfKing: true,
  winByDefault: true,
};

/** Games that stop with each side to move, even and with handicaps. */
const GAMES = [
  { text: "手合割：平手\n▲７六歩 △３四歩", turn: "先手" },
  { text: "手合割：平手\n▲７六歩", turn: "後手" },
  { text: "手合割：二枚落ち\n△３四歩", turn: "先手" },
  { text: "手合割：三枚落ち\n△１二香 ▲７六歩", turn: "後手" },
];
const DECISIVE = [
  "投了",
  "詰み",
  "時間切れ",
  "接続切れ",
  "反則",
  "連続王手の千日手",
  "入玉宣言",
  "トライ",
  "不戦",
  "終局",
];
const UNDECIDED = ["千日手", "持将棋", "最大手数", "引き分け", "不詰", "封じ手", "中断"];

/** @type {(text: string, format: string) => string} */
const convert = (text, format) => command(["convert", "--to", format], text).stdout.toString();

/** @type {(text: string, format: keyof typeof READERS) => string | null} */
function winnerByTsshogi(text, format) {
  const record = READERS[format](text);
  if (record instanceof Error) throw new Error(`${record.message}, in:\n${text}`);
  record.goto(record.length);
  const { move } = record.current;
  if (move instanceof Move) throw new Error(`no ending is read from:\n${text}`);
  if (!(move.type in TURN_WINS)) return null;
  return TURN_WINS[move.type] === (record.position.color === Color.BLACK) ? "先手" : "後手";
}

for (const format of /** @type {(keyof typeof READERS)[]} */ (Object.keys(READERS))) {
  test(`tsshogi reads the winner of every ending in ${format}`, () => {
    for (const { text, turn } of GAMES) {
      const [mark, other] = turn === "先手" ? ["▲", "後手"] : ["△", "先手"];
      const endings = [
        ...DECISIVE.flatMap((word) => [turn, other].map((side) => [`中断\nまで${word}により${side}の勝ち`, side])),
        ...UNDECIDED.map((word) => [word, null]),
        [`${mark}５五金打`, other],
        [`${mark}５五歩(${turn === "先手" ? 57 : 53})\n反則勝ち`, other],
        [`${mark}５五龍`, other],
      ];
      for (const [ending, winner] of endings) {
        const written = convert(`${text}\n${ending}\n`, format);
        expect(winnerByTsshogi(written, format), written).toBe(winner);
        expect(convert(written, "ki2").match(/^#?まで.*/gm), written).toEqual(
          convert(`${text}\n${ending}\n`, "ki2").match(/^#?まで.*/gm),
        );
      }
    }
  });
}

const HEADER = "# 注記\n第１局\n先手：甲\n後手：乙\n備考：一\n備考：二\n最大手数：320\n";
const MOVES = "*始めに\n1 ７六歩(77) (0:01/0:00:01)\n*注\n&しおり\n2 ３四歩(33)\n3 ２二角成(88)\n4 同　銀(31)\n";
/** Each record, and the number of moves in its main line. @type {[string, number][]} */
const RECORDS = [
  [`${HEADER}${MOVES}5 投了\n*感想\nまで、4手で後手の勝ち\n変化：4手\n4 同　飛(82)\n5 中断\n`, 4],
  ["▲７六歩 △３四歩 ▲２六歩\n変化：3手\n▲２二角成 △同銀\n変化：4手\n△同飛\n", 3],
  [`${HEADER}${MOVES}5 接続切れ\n`, 4],
  [`${HEADER}${MOVES}5 最大手数\n`, 4],
  [`${HEADER}手合割：平手\n`, 0],
  ["# 注記\n手合割：七枚落ち\n下手：𠮷田\n1 ７二金(61)\n2 投了\n", 1],
  ["手合割：歩三兵\n1 ５二玉(51)\n", 1],
  ["# 注記\n4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1 moves G*5b\n", 1],
];

test("json-kifu-format reads our KI2 and CSA files", () => {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  for (const [index, [text, plies]] of RECORDS.entries()) {
    writeFileSync(join(folder, `${index}.txt`), text);
    for (const format of ["ki2u", "csa"]) {
      command(["convert", join(folder, `${index}.txt`), "--to", format, "--output", folder]);
      const written = readFileSync(join(folder, `${index}.${format}`), "utf8");
      const { kifu } = format === "csa" ? JKFPlayer.parseCSA(written) : JKFPlayer.parseKI2(written);
      expect(kifu.moves.filter((entry) => entry.move).length, written).toBe(plies);
      expect(kifu.header.後手, written).toBe(text.startsWith(HEADER) ? "乙" : undefined);
    }
  }
});

test("a repeated header reaches a JavaScript reader whole", () => {
  expect(JSON.parse(convert(HEADER + MOVES, "jkf")).header.備考).toBe("一\n二");
});

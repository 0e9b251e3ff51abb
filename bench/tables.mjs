// Seeded tables. Each has a column "label" at its end, and is written once to the cache.
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { CACHE } from '../scripts/tools.mjs';
import { seededRandom } from '../src/bayes/random.ts';

export const FOLDER = join(CACHE, 'bench');

const range = (length, make) => Array.from({ length }, (_, at) => make(at));
const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

function spelled(random, count, letters, shortest, longest) {
  const words = new Set();
  const letter = () => letters[Math.floor(random() * letters.length)];
  while (words.size < count)
    words.add(range(shortest + Math.floor(random() * (longest - shortest + 1)), letter).join(''));
  return [...words];
}

const englishLike = (random, count) => spelled(random, count, 'bcdefghijkmopqrstvwxyz', 3, 9);

const JAPANESE_NOUNS = (
  '東京 大阪 会社 学校 電車 天気 料理 映画 音楽 旅行 病院 銀行 仕事 家族 友達 時間 問題 質問 商品 注文 配送 請求 価格 ' +
  '画面 設定 写真 記事 試合 選手 政府 経済 市場 技術 研究 学生 先生 地域 環境 文化 歴史 社会 情報 契約 予約 会議 資料 ' +
  'サービス システム パソコン ホテル ニュース カメラ アプリ ゲーム チーム メール データ コーヒー スポーツ テレビ'
).split(' ');
const JAPANESE_VERBS = (
  'を確認しました が届きません について教えてください はとても良かったです を変更したいです が見つかりませんでした ' +
  'に行く予定です を探しています が始まりました は必要ありません を発表した が増えている'
).split(' ');

/** A pick in which the first items are the commonest, and each class has its own favourites. */
function skewed(random, items, label) {
  const rank = Math.floor((items.length + 1) ** random()) - 1;
  return items[random() < 0.2 ? (rank + 3 * label) % items.length : rank];
}

/** Each kind makes, for a column, the function from a row's class to its cell. */
export const CELLS = {
  number:
    (write = (value) => value.toFixed(4)) =>
    (random, classes) => {
      const means = range(classes, () => normal(random) * 0.4);
      const [centre, spread] = [normal(random) * 10, 1 + random() * 9];
      return (label) => write(centre + spread * (means[label] + normal(random)));
    },
  category: (count) => (random) => {
    const values = englishLike(random, count);
    return (label) => skewed(random, values, label);
  },
  code: (count) => (random) => (label) => `c${(Math.floor(random() * count * 0.99) + label * count * 0.002) % count}`,
  japaneseCategory: (random) => {
    const first = Math.floor(random() * (JAPANESE_NOUNS.length - 10));
    const values = JAPANESE_NOUNS.slice(first, first + 10);
    return (label) => skewed(random, values, label);
  },
  bit: (random, classes) => {
    const chances = range(classes, () => 0.2 + 0.6 * random());
    return (label) => (random() < chances[label] ? '1' : '0');
  },
  text: (vocabulary, length) => (random) => {
    const words = englishLike(random, vocabulary);
    return (label) => range(length, () => skewed(random, words, label)).join(' ');
  },
  paragraphs: (random) => {
    const line = CELLS.text(20_000, 12)(random);
    return (label) => range(5, () => line(label)).join('\n');
  },
  japaneseText: (random) => {
    const noun = (label) => skewed(random, JAPANESE_NOUNS, label);
    const sentence = (label) =>
      `${noun(label)}の${noun(label)}と${noun(label)}の${noun(label)}${skewed(random, JAPANESE_VERBS, label)}。`;
    return (label) => range(4, () => sentence(label)).join('');
  },
  gappy: (kind) => (random, classes) => {
    const cell = kind(random, classes);
    return (label) => (random() < 0.1 ? '' : cell(label));
  },
};

export const repeated = (count, kind) => Array(count).fill(kind);

/** Returns the table's path. A table with fewer rows is the head of the same one with more. */
export function write({
  name,
  rows,
  columns,
  classes = 5,
  delimiter = ',',
  lineEnd = '\n',
  quote = '',
  encoding = 'utf8',
}) {
  const path = join(FOLDER, `${name}-${rows}x${columns.length}.csv`);
  if (existsSync(path)) return path;
  mkdirSync(FOLDER, { recursive: true });
  const random = seededRandom(columns.length);
  const makers = columns.map((kind) => kind(random, classes));
  const line = (cells) => quote + cells.join(quote + delimiter + quote) + quote + lineEnd;
  const file = openSync(`${path}.part`, 'w');
  let text = line([...columns.map((_, at) => `x${at + 1}`), 'label']);
  for (let row = 1; row <= rows; row++) {
    const label = Math.floor(random() * classes);
    text += line([...makers.map((make) => make(label)), `k${String(label).padStart(String(classes).length, '0')}`]);
    if (text.length < 2 ** 20 && row < rows) continue;
    writeSync(file, iconv.encode(text, encoding));
    text = '';
  }
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}

export const NUMBERS = { name: 'numbers', rows: 2_000_000, columns: repeated(20, CELLS.number()) };
export const WORDS = { name: 'words', rows: 2_000_000, columns: repeated(20, CELLS.category(10)) };
export const TEXTS = { name: 'texts', rows: 200_000, columns: [CELLS.text(50_000, 60)] };
export const MIXED = {
  name: 'mixed',
  rows: 1_000_000,
  columns: [...repeated(6, CELLS.number()), ...repeated(6, CELLS.category(10))].map(CELLS.gappy),
};

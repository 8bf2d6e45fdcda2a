// Answering a call with no signal. No rule is written here: `rules` is what combat/rules/hellsgate/pocket.py
// hands over for one sheet, and this only looks things up in it.

const wordsOf = (text) => text.normalize("NFKC").toLowerCase().match(/\d+|\p{L}+/gu) ?? [];

/** A keypad's fields as one call. */
export function shouted({ text, kind = "", effects = [] }) {
  const unsaid = wordsOf(text).includes(kind) ? "" : kind;
  if (/^(heal|revive)$/.test(kind)) return `${unsaid.replace(/./, (first) => first.toUpperCase())} ${text}`.trim();
  const bare = /^\d+$/.test(text) ? "basic" : "";
  return [text, kind && kind !== "basic" ? unsaid : bare, ...effects].filter(Boolean).join(" ");
}

/** Undefined with no number, and NaN where it takes the server to say. */
function numberIn(words, { numbers, scales, most }) {
  const value = (word) => (/\d/.test(word) ? Number(word) : Object.hasOwn(numbers, word) ? numbers[word] : -1);
  const [first, second, third] = words.filter((word) => value(word) >= 0);
  if (third || words.some((word) => scales.includes(word))) return NaN;
  if (!second) return first && (value(first) <= most ? value(first) : NaN);
  const compound = numbers[first] >= 20 && numbers[second] > 0 && numbers[second] < 10;
  return compound && words[words.indexOf(first) + 1] === second ? value(first) + value(second) : NaN;
}

/** A call's kind, number and effects, or nothing if it is not plainly one call. */
export function hear(rules, text) {
  const words = wordsOf(text);
  const phrases = new Set(words.flatMap((_, from) => words.map((_, to) => words.slice(from, to + 1).join(""))));
  const said = (spellings) => spellings.some((spelling) => phrases.has(spelling));
  const { kinds } = rules.words;
  const amount = numberIn(words, rules.words);
  const [kind, another] = ["heal", "revive", "killing_blow"].filter((one) => said(kinds[one]));
  if (another || Number.isNaN(amount) || /(^|\W)[-−]\d/.test(text)) return null;
  if (kind) return amount === undefined && kind !== "killing_blow" ? null : { kind, amount: amount ?? 0 };
  const effects = rules.words.effects.filter(([, spellings]) => said(spellings)).map(([effect]) => effect);
  const damage = rules.damage[said(kinds.pummel) + 2 * said(kinds.piercing) + 4 * said(kinds.rending)];
  return amount === undefined && !effects.length ? null : { kind: damage, amount: amount ?? 0, effects };
}

export const statusOf = (rules, { hp, slain }) =>
  (!slain && rules.lowest.find(([, least]) => hp >= least)?.[0]) || "dead";

/** Awake, if a ten-count has ended by then. */
export const asOf = (rules, sheet, moment) =>
  statusOf(rules, sheet) === "unconscious" && moment >= sheet.countEnds ? { ...sheet, hp: rules.wakesAt } : sheet;

function afterCall(rules, sheet, call, made) {
  const heard = hear(rules, call);
  if (!heard) return { ...sheet, call, working: "this one needs a signal to be worked out", reduced: false };
  const { kind, amount, effects = [] } = heard;
  const size = amount ? 1 + (amount > rules.armor) : 0;
  const outcome = rules.outcomes[rules.table[statusOf(rules, sheet)][rules.kinds.indexOf(kind)][size]];
  const { words, afresh, times = 0, plus = 0, least = -Infinity, most = Infinity, limited, reduced } = outcome;
  const free = (afresh ? 0 : sheet.hp) + times * amount + plus;
  const hp = Math.min(most, Math.max(least, free));
  const after = { ...sheet, hp, call, reduced, working: hp === free ? words : `${words}, ${limited}` };
  if (outcome.void) return after;
  after.slain = outcome.slays;
  if (outcome.leaves_effects) after.effects = [...new Set([...(sheet.effects ?? []), ...effects])];
  if (hp !== sheet.hp || after.slain) after.countEnds = undefined;
  if (statusOf(rules, after) === "unconscious") after.countEnds ??= made + rules.count;
  return after;
}

/** The sheet after one command of the outbox. */
export function answer(rules, before, { name, args, made }) {
  const sheet = asOf(rules, before, made);
  if (name === "call") return afterCall(rules, sheet, shouted(args), made);
  return { ...sheet, effects: sheet.effects?.filter((effect) => effect !== args.effect) };
}

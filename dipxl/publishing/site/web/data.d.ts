// What Python gives the script. A player, a game or an event is given by its number, and -1 is none.

/** A provisional or hidden player has the rank 0. `climbed` is in places since the last issue. */
export type Line = [
  player: number,
  rank: number,
  rating: string,
  peak: string,
  games: number,
  change: string,
  climbed: number,
  margin: string,
];

export type Notice = [subject: string, text: string];

export interface List {
  name: string;
  link: string;
  summary: string;
  rule: string;
  since: string;
  provisional: string;
  ranked: number;
  lines: Line[];
  hidden: Line[];
  ladder: { rule: string; rungs: [player: number, place: number, wins: number][] };
  latest: { link: string; name: string; when: string; result: string }[];
  corrections: Notice[];
  notRated: Notice[];
  /** What the corrections did to each player whom they moved, in words. */
  corrected: Record<string, string[]>;
}

export interface Front {
  title: string;
  label: string;
  partSize: number;
  names: string[];
  links: string[];
  lists: List[];
  editorial: string;
  contact: string;
  events: { name: string; link: string; summary: string; isCurrent: boolean }[];
}

/** `turns` has all who played the power, if it changed hands. */
export type Seat = [player: number, power: string, outcome: string, fate: string, turns: number[]];

export interface Game {
  name: string;
  link: string;
  when: string;
  about: string;
  event: number;
  eventName: string;
  counts: boolean;
  /** With marks for the seats' players. */
  result: string;
  seats: Seat[];
}

/** Each array has an item for each game or reversal that the list saw, in the order rated. */
export interface History {
  /** True if `times` are years. */
  isDated: boolean;
  times: number[];
  games: number[];
  changes: string[][];
  after: string[][];
  entry: string;
  openings: Record<string, string>;
}

/** A phrase is the pieces between its figures. `used` has the phrase of each seat of each step. */
export interface Phrases {
  phrases: string[][];
  used: number[][];
}

export type Certificate = [link: string, name: string, deed: string, honour: string, detail: string];

export interface Dossier {
  powers: [power: string, games: number, wins: number, draws: number, losses: number][];
  tour: [power: string, firstWin: number | null][];
  met: [player: number, games: number][];
  certificates: Certificate[];
  /** The link is blank for a tournament that has no page. */
  tournaments: [name: string, link: string, when: string, place: string][];
}

export interface EventTable {
  heading: string;
  note: string;
  headers: string[];
  rows: [lead: string, playerOrTeam: number | string, figures: string[], remark: string, isFirst: boolean][];
}

export interface EventPage {
  summary: string;
  tables: EventTable[];
  rounds: [name: string, boards: (EventTable & { game: number })[]][];
}

export type Feat = [place: number, player: number, figure: string, remark: string, game: number];

export interface Records {
  peaks: Feat[];
  longest: Feat[];
  upsets: Feat[];
  /** Each step at which the leader or his rating changed. */
  leaders: [step: number, player: number, rating: string][];
}

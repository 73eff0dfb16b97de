// Written by `python -m dipxl.page.typescript` from the jobs in dipxl/page/registry.py. Do not edit it.
import type { Bytes } from "./engine/messages";

/** Every job by its name, with the arguments that it is given and the value that it returns. */
export interface Jobs {
  /** The first `most` problems of one kind, or of every kind if `kind` is blank or has none left. */
  "checks.show": {
    given: {
      kind: string;
      most: number;
    };
    value: ChecksView;
  };
  /** Type over some cells of a row. `cells` has the column and the new text of each. */
  "checks.mend": {
    given: {
      sheet: string;
      row: number;
      cells: [number, string][];
    };
    value: string;
  };
  /** Type `now` in every cell of a sheet that has the text `was` and that kind of problem. */
  "checks.mend_alike": {
    given: {
      kind: string;
      sheet: string;
      was: string;
      now: string;
    };
    value: string;
  };
  /** Make void the game that starts in a row. Its cells stay, so that it can be mended later. */
  "checks.leave_out": {
    given: {
      row: number;
    };
    value: string;
  };
  /** Empty every cell of a row. The row itself stays, so that no other cell moves. */
  "checks.clear_row": {
    given: {
      sheet: string;
      row: number;
    };
    value: string;
  };
  /** Have the list rated without the games that have errors. */
  "checks.set_aside": {
    given: Record<string, never>;
    value: string;
  };
  /** The screen for the circuit of that name, or else for the first. */
  "circuits.show": {
    given: {
      name: string;
    };
    value: CircuitsView;
  };
  /** Save the circuit in a row, or a new one. */
  "circuits.save": {
    given: {
      row: number | null;
      texts: Record<string, string>;
    };
    value: string;
  };
  /** Take the circuit in a row off Circuits. The places stay. */
  "circuits.remove": {
    given: {
      row: number;
    };
    value: string;
  };
  "columns.show": {
    given: Record<string, never>;
    value: ColumnsView;
  };
  /** The columns of a file that is not open, read as the keeper has said so far. */
  "columns.of_file": {
    given: {
      name: string;
      data: Bytes;
      choices: ColumnChoices;
    };
    value: FileColumnsView;
  };
  /** Say what a column of a sheet is. A blank `meaning` makes it the keeper's own. No empty twin of it is left. */
  "columns.say": {
    given: {
      key: string;
      meaning: string;
      sheet?: string;
    };
    value: string;
  };
  /** Add an empty column that a sheet lacks. */
  "columns.add": {
    given: {
      sheet: string;
      header: string;
    };
    value: string;
  };
  "entrants.show": {
    given: {
      name: string;
    };
    value: EntrantsView;
  };
  /** Enter the players in pasted text, from a round onwards. One who is entered already takes any new details. */
  "entrants.add": {
    given: {
      name: string;
      text: string;
      first_round: number;
    };
    value: string;
  };
  /** Say whether the entrant in a row plays in the round of that number. */
  "entrants.set_present": {
    given: {
      name: string;
      row: number;
      number: number;
      is_in: boolean;
    };
    value: string;
  };
  "entrants.set_spare": {
    given: {
      name: string;
      row: number;
      spare: string;
    };
    value: string;
  };
  /** Save an entrant's form. A new spelling of his name is typed on his boards in this event too. */
  "entrants.change": {
    given: {
      name: string;
      row: number;
      texts: Record<string, string>;
    };
    value: string;
  };
  /** Take an entrant off. One who has played keeps his row, with his team and handicap, and loses his later rounds. */
  "entrants.remove": {
    given: {
      name: string;
      row: number;
    };
    value: string;
  };
  /** The screen for the event of that name, or else for the last that is not over. */
  "events.show": {
    given: {
      name: string;
    };
    value: EventsView;
  };
  "events.create": {
    given: {
      rules: Record<string, string>;
    };
    value: string;
  };
  /** Save an event's rules. A new name is typed on its entrants' rows, its games and its places too. */
  "events.set_rules": {
    given: {
      name: string;
      rules: Record<string, string>;
    };
    value: string;
  };
  /** Close a season, so that it has a champion. It is dated by its last game, or else `today`. */
  "events.close": {
    given: {
      name: string;
      today: string;
    };
    value: string;
  };
  "events.reopen": {
    given: {
      name: string;
    };
    value: string;
  };
  /** Take an event off Events, with its entrants. Its results stay, and its boards that never ended are made void. */
  "events.delete": {
    given: {
      name: string;
    };
    value: string;
  };
  "events.table": {
    given: {
      name: string;
      which: "Standings" | "Scores" | "Awards";
    };
    value: ShownTable;
  };
  /** What the projector shows. An event that has been renamed since is found by its `row` of Events. */
  "events.projected": {
    given: {
      name: string;
      row?: number | null;
    };
    value: ProjectorView;
  };
  /** The chosen papers for the round of that number, as a web page to print. */
  "events.paper": {
    given: {
      name: string;
      number: number | null;
      parts: string[];
    };
    value: NamedBytes;
  };
  "events.bulletin_file": {
    given: {
      name: string;
      form: string;
    };
    value: NamedBytes;
  };
  /** Says what an import would do. `choices` has what the keeper has said of each file's columns, by its name. */
  "importing.preview": {
    given: {
      files: NamedBytes[];
      text: string;
      ends_games?: boolean;
      wanted?: string[];
      choices?: Record<string, ColumnChoices> | null;
    };
    value: ImportPreview;
  };
  "importing.accept": {
    given: {
      files: NamedBytes[];
      text: string;
      ends_games?: boolean;
      wanted?: string[];
      choices?: Record<string, ColumnChoices> | null;
    };
    value: string;
  };
  "lists.show": {
    given: Record<string, never>;
    value: ListsView;
  };
  /** Save a list's form in its row. With no row, the list is a new one. */
  "lists.save": {
    given: {
      row: number | null;
      texts: Record<string, string>;
    };
    value: string;
  };
  "lists.remove": {
    given: {
      row: number;
    };
    value: string;
  };
  "merging.compare": {
    given: {
      name: string;
      data: Bytes;
      theirs_in: number[];
      answers?: GivenAnswer[];
    };
    value: MergePreview;
  };
  "merging.accept": {
    given: {
      name: string;
      data: Bytes;
      theirs_in: number[];
      answers?: GivenAnswer[];
    };
    value: string;
  };
  /** Refuse a file that is too large, before the script reads it. */
  "opening.check_size": {
    given: {
      name: string;
      size: number;
    };
    value: null;
  };
  /**
   * Open a file. A workbook with a Games sheet is updated, and anything else is made into a new workbook.
   *
   * With the keeper's `choices` for its columns, any file is made into a new one. `purpose` is what that is for.
   */
  "opening.file": {
    given: {
      name: string;
      data: Bytes;
      choices?: ColumnChoices | null;
      purpose?: string | null;
    };
    value: string;
  };
  "opening.sample": {
    given: Record<string, never>;
    value: string;
  };
  /** What a new workbook can be for: the name of each purpose, and a sentence about it. */
  "opening.purposes": {
    given: Record<string, never>;
    value: [string, string][];
  };
  "opening.empty": {
    given: {
      purpose?: string | null;
    };
    value: string;
  };
  /** Carry on with the script's copy of a workbook: a recovery copy, or the open one after Python has died. */
  "opening.recover": {
    given: {
      name: string;
      data: Bytes;
      is_saved: boolean;
      revision: number;
    };
    value: string;
  };
  "overview.show": {
    given: Record<string, never>;
    value: OverviewView;
  };
  /** List `other` as another spelling of `usual`, which is the one that is shown. No game is retyped. */
  "people.same_person": {
    given: {
      usual: string;
      other: string;
    };
    value: string;
  };
  /** Give each name a row of Players, which says that they are different people. */
  "people.two_people": {
    given: {
      usual: string;
      other: string;
    };
    value: string;
  };
  /** The name of everyone whom the workbook knows, for completing what is typed. */
  "people.names": {
    given: Record<string, never>;
    value: string[];
  };
  /** Take a player's name out of the workbook. The step does not repeat it. */
  "people.forget": {
    given: {
      name: string;
    };
    value: string;
  };
  /**
   * Returns the screen for one list, with its bulletin as text.
   *
   * A revision has only what has changed since an issue. Where there can be none, the whole list is shown.
   */
  "publishing.show": {
    given: {
      list_name?: string;
      is_revision?: boolean;
    };
    value: PublishView;
  };
  /** The bulletin in one form. The site holds every list in full; any other form is of the list that is named. */
  "publishing.bulletin_file": {
    given: {
      form: string;
      list_name?: string;
      is_revision?: boolean;
    };
    value: NamedBytes;
  };
  /** Publish an issue of that name. A new `list_name` is set first, so that the bulletins bear it. */
  "publishing.publish": {
    given: {
      name: string;
      list_name?: string;
    };
    value: string;
  };
  /** The input sheets that have no screen of their own, with those that the workbook has first. */
  "records.sheets": {
    given: Record<string, never>;
    value: string[];
  };
  "records.grid": {
    given: {
      sheet: string;
    };
    value: GridView;
  };
  "records.form": {
    given: {
      key: RecordKey;
    };
    value: RecordForm;
  };
  "records.preview": {
    given: {
      key: RecordKey;
      answers: Answers;
    };
    value: RecordPreview;
  };
  /** Keep what `preview` showed. If it was the last thing to be previewed, its Update is not made again. */
  "records.accept": {
    given: {
      key: RecordKey;
      answers: Answers;
    };
    value: string;
  };
  /** Empty the rows of the sample's invented games, players and applicants. */
  "records.clear_sample": {
    given: Record<string, never>;
    value: string;
  };
  "reports.names": {
    given: {
      list_name: string;
    };
    value: ReportNames;
  };
  "reports.table": {
    given: {
      name: string;
      list_name: string;
    };
    value: ShownTable;
  };
  "result_form.choices": {
    given: Record<string, never>;
    value: ResultChoices;
  };
  /** The round of that number, or else the latest. 0 stands for the games that have no Round. */
  "rounds.show": {
    given: {
      name: string;
      number: number | null;
    };
    value: RoundView;
  };
  "rounds.seat": {
    given: {
      name: string;
    };
    value: string;
  };
  /** Who would move if the latest round were changed in this way. Nothing is kept. */
  "rounds.moves": {
    given: {
      name: string;
      way: "mend" | "redraw" | "new_lot";
    };
    value: string[];
  };
  /** Fit the latest round to the entrants as they are now, by changing as few seats as can be. */
  "rounds.mend": {
    given: {
      name: string;
    };
    value: string;
  };
  /** Make the void board that starts in a row count again. */
  "rounds.restore": {
    given: {
      name: string;
      row: number;
    };
    value: string;
  };
  /** Seat the latest round again, for the entrants as they are now. */
  "rounds.redraw": {
    given: {
      name: string;
    };
    value: string;
  };
  /** Redraw the latest round with the next Random seed. */
  "rounds.new_lot": {
    given: {
      name: string;
    };
    value: string;
  };
  "settings.show": {
    given: Record<string, never>;
    value: ShownSetting[];
  };
  /** Type a setting, or a row such as `Column: Fin` or `Sheet: Places` that says how something is to be read. */
  "settings.set_one": {
    given: {
      name: string;
      typed: string;
    };
    value: string;
  };
  /** The sheets on offer. Of those that are there already, only an input sheet can lack anything. */
  "sheets.show": {
    given: Record<string, never>;
    value: OfferedSheet[];
  };
  "sheets.add": {
    given: {
      sheet: string;
    };
    value: string;
  };
  "slips.form": {
    given: {
      name: string;
      row: number;
    };
    value: SlipForm;
  };
  /** Say what a slip comes to. It is tried on a copy of the workbook, so that a slip which passes can be saved. */
  "slips.check": {
    given: {
      name: string;
      row: number;
      slip: TypedSlip;
    };
    value: SlipVerdict;
  };
  "slips.save": {
    given: {
      name: string;
      row: number;
      slip: TypedSlip;
    };
    value: string;
  };
  "versions.undo": {
    given: Record<string, never>;
    value: string;
  };
  "versions.redo": {
    given: Record<string, never>;
    value: string;
  };
  /** Note that the keeper now has these bytes outside the page. */
  "versions.saved": {
    given: {
      data: Bytes;
    };
    value: null;
  };
  "what_if.choices": {
    given: Record<string, never>;
    value: WhatIfChoices;
  };
  "what_if.show": {
    given: {
      trial: Trial;
    };
    value: TrialPreview;
  };
  /** Type a what-if into the workbook, unless that would give another list than was shown. */
  "what_if.keep": {
    given: {
      trial: Trial;
    };
    value: string;
  };
}

/** What the keeper has changed in a form. */
export interface Answers {
  /** The text of each box that he has touched, by its name. */
  texts: Record<string, string>;
  /** The powers that are ticked as having won or drawn. None while no tick has been touched. */
  sharers: number[] | null;
  /** The headers that he has agreed to have added, since none of his own columns is theirs. */
  adds: string[];
}

/** Where a cell is. Rows and columns count from 0. */
export interface CellAddress {
  sheet: string;
  row: number;
  column: number;
}

/** A cell in the row of a problem. */
export interface CellToMend {
  column: number;
  header: string;
  text: string;
  /** True if players' names are offered to complete it. */
  is_player: boolean;
}

/** What the Checks screen shows. */
export interface ChecksView {
  summary: string;
  kinds: ProblemKind[];
  /** The kind that is shown. Blank for every kind. */
  kind: string;
  /** How many there are of that kind, of which `problems` may be only the first. */
  count: number;
  /** True if setting aside the games with errors would let others be rated. */
  can_set_aside: boolean;
  problems: ProblemToMend[];
}

/** What the Circuits screen shows. */
export interface CircuitsView {
  questions: Question[];
  circuits: ShownCircuit[];
  /** The circuit that is on the screen, and its standings unless there are errors. */
  chosen: ShownCircuit | null;
  table: ShownTable | null;
  errors: ShownProblem[];
}

/** What the keeper has said of a file. */
export interface ColumnChoices {
  /** The sheet that holds its games. Blank leaves that to dipxl. */
  sheet: string;
  /** A field's name by each column's key, or a blank for a column of his own. */
  said: Record<string, string>;
}

/** A column that the answers need and the sheet lacks, with the keeper's own columns that may be it. */
export interface ColumnInDoubt {
  header: string;
  candidates: ColumnMeaning[];
}

/** A column, and what it was taken for. */
export interface ColumnMeaning {
  /** What Settings calls it: its header, or its letter where the header is blank or not the only one. */
  key: string;
  letter: string;
  header: string;
  /** Blank for a column of the keeper's own. */
  taken_for: string;
  /** The reason, where the header does not say it all. */
  why: string;
  /** The first few things in it. */
  examples: string;
}

/** What the Columns screen shows: the columns of Games, and then the other sheets that have any to account for. */
export interface ColumnsView {
  summary: string;
  /** What a column can be taken for. */
  meanings: string[];
  columns: ColumnMeaning[];
  others: SheetColumns[];
}

/** What the Entrants tab shows. */
export interface EntrantsView {
  questions: Question[];
  /** The choices under Spare. */
  spares: string[];
  /** The rounds that the roll call has a column for. */
  rounds: number[];
  /** The round that someone who arrives now is in time for. */
  at_hand: number;
  head_count: HeadCount | null;
  entrants: ShownEntrant[];
}

/** What the Tournament screen shows above its tabs. */
export interface EventsView {
  /** The name of every event on Events. */
  names: string[];
  questions: Question[];
  /** What the form for a new event starts with. */
  new_rules: Record<string, string>;
  /** The papers that can be printed. The standings are last. */
  paper_parts: string[];
  /** The errors that stop the standings. */
  errors: ShownProblem[];
  event: ShownEvent | null;
}

/** The columns of a file that is not open: one to be made into a workbook, or to be imported. */
export interface FileColumnsView {
  /** The sheets that might hold its games, if it has several, and the one whose columns these are. */
  sheets: string[];
  sheet: string;
  meanings: string[];
  columns: ColumnMeaning[];
  /** True while its games cannot be read for want of knowing which sheet or column is which. */
  is_unclear: boolean;
}

/** A player's line in the form of a game. Its boxes go by their names. */
export interface FormSeat {
  player: string;
  centres: string;
  /** His other boxes. */
  more: string[];
  /** The power that a tick says has won or drawn. None for a line that has no tick. */
  power: number | null;
}

/** The games that had been added, corrected or removed since the Update before the workbook was opened. */
export interface FoundEdits {
  tally: string;
  lines: string[];
  /** True if any of them may have been a slip. */
  is_doubtful: boolean;
}

/** A game of the copy that may be one of the keeper's. */
export interface GameQuestion {
  /** The rows of the keeper's game and of the copy's, counted from 0. */
  mine: number;
  theirs: number;
  subject: string;
  where: string;
  /** The cells in which the two differ, as a sentence. */
  differences: string;
}

/** The keeper's answer to the GameQuestion about two rows. */
export interface GivenAnswer {
  mine: number;
  theirs: number;
  answer: "same" | "two";
}

/** The records of a sheet. */
export interface GridView {
  /** What the sheet is for, and what one of its records is called. */
  about: string;
  noun: string;
  table: ShownTable;
  /** For each row of the table, its first row on the sheet, or the name of a player who has none. */
  records: (number | string)[];
  has_sample: boolean;
}

/** How many players and boards a round has, in words, or why it cannot be seated. */
export interface HeadCount {
  text: string;
  is_enough: boolean;
}

/** What an import would do. */
export interface ImportPreview {
  /** What was found in the files, in sentences. */
  lines: string[];
  /** The names of the games that are added only if the keeper says so, and of those being played that could be ended. */
  asked: string[];
  endable: string[];
  /** False if the workbook would stay as it is. */
  changes: boolean;
  /** The words on the button that accepts it. */
  button: string;
  preview: Preview;
}

/** What the Further lists screen shows. */
export interface ListsView {
  questions: Question[];
  lists: ShownList[];
}

/** What taking in a copy would do. */
export interface MergePreview {
  /** What is new in the copy, in sentences. */
  taken: string[];
  /** What only the keeper's workbook has, in sentences. */
  kept: string[];
  notes: string[];
  /** What the keeper must know before he reads the rest. */
  warnings: string[];
  questions: GameQuestion[];
  conflicts: ShownConflict[];
  /** False if the workbook would stay as it is. */
  changes: boolean;
  preview: Preview;
}

/** A file, on its way into the page or out of it. */
export interface NamedBytes {
  name: string;
  data: Bytes;
}

/** A sheet that can be added, or one that is there and can be given the dropdowns and help that it lacks. */
export interface OfferedSheet {
  sheet: string;
  /** What it is for. */
  about: string;
  is_there: boolean;
}

/** The open workbook, with what every screen knows about it. */
export interface OpenBook {
  name: string;
  data: Bytes;
  /** Goes up with every change. */
  revision: number;
  /** The SHA-256 of `data`, by which a version is known again in another visit to the page. */
  digest: string;
  list_name: string;
  is_rated: boolean;
  is_saved: boolean;
  /** False if it is saved, or if opening the same file again would give it. */
  has_unsaved_work: boolean;
  errors: number;
  warnings: number;
  /** The numbers of errors, warnings and notes, in words. */
  tally: string;
  /** What was done in each step that can be undone, oldest first. */
  steps: string[];
  /** What else the latest step had to say. */
  notes: string[];
  has_events: boolean;
  has_lists: boolean;
  has_circuits: boolean;
  /** True if an Update takes too long to be made at every pause in the typing. */
  is_large: boolean;
  /** The step that Redo would bring back. Blank if there is none. */
  undone: string;
  /** The bulletins of the latest issue that was published in the page. */
  bulletins: NamedBytes[];
  /** What the keeper should know about how the workbook was made. */
  remarks: string[];
  /** Which of an old file's columns was taken for what. */
  columns: string[];
}

/** What the Overview screen shows. While an error stops the rating, it has only `coverage` and `problems`. */
export interface OverviewView {
  /** Which games are rated, or why none is. */
  coverage: string;
  top: ShownTable | null;
  found: FoundEdits | null;
  /** What the moves are counted from, in words. */
  since: string;
  moves: ShownTable | null;
  problems: ShownProblem[];
  /** True if nothing is rated until the keeper says which column of Games is which. */
  asks_about_columns: boolean;
  has_sample: boolean;
}

/** A rated game that a what-if may alter. */
export interface PastGame {
  row: number;
  name: string;
  finished: string;
  result: string;
  powers: string[];
  /** Who is rated for each power. Blank for nobody. */
  players: string[];
  sharers: number[];
}

/** What an edit would do to the list. */
export interface Preview {
  /** The players who would move. It is lacking while any error stops the rating. */
  moves: ShownTable | null;
  /** What would move in events, circuits and further lists, in sentences. */
  other_moves: string[];
  /** The problems that the edit would bring. */
  problems: ShownProblem[];
  /** False if any of them stops the rating. */
  is_sound: boolean;
}

/** A kind of problem, and how many there are of it. */
export interface ProblemKind {
  name: string;
  count: number;
}

/** A problem, with what the keeper needs to mend it. */
export interface ProblemToMend {
  level: "error" | "warning" | "note";
  where: string;
  message: string;
  kind: string;
  /** Its cell, if that is one that the keeper types in. */
  spot: CellAddress | null;
  cells: CellToMend[];
  /** How many cells have this problem and this very text. */
  alike: number;
  /** Two names that may be one person. */
  names: string[];
  /** The first row of its game, if leaving that game out would settle it. */
  game_row: number | null;
  /** The header of a column that its sheet lacks, and that it asks for. Blank if it asks for none. */
  lacking_column: string;
  /** True if emptying its row would settle it. */
  can_clear_row: boolean;
  remedies: Remedy[];
}

/** A board on the projector. Each row is a power and its player. */
export interface ProjectedBoard {
  title: string;
  rows: string[][];
}

/** What the projector shows: who plays where in the latest round, and the standings. */
export interface ProjectorView {
  name: string;
  progress: string;
  /** Why the first player stands above a higher or an equal score. Blank if he does not. */
  reason: string;
  /** True while the players are finding their boards. */
  is_calling: boolean;
  boards: ProjectedBoard[];
  /** Each player with his board and his power, in order of name. */
  by_name: string[][];
  /** The headers of the standings. */
  headers: string[];
  standings: string[][];
}

/** What the Publish screen shows. */
export interface PublishView {
  /** The names of the issues so far, newest first. */
  issues: string[];
  /** The bulletin as it stands, as plain text. */
  text: string;
  /** The forms in which the bulletin can be had. */
  forms: string[];
  /** The names of the further lists. */
  lists: string[];
  /** True if there is an issue for a revision to revise. */
  has_revision: boolean;
  /** What the keeper should know before he sends anything: doubts about private names, and what is left out. */
  cautions: string[];
}

/** A cell of a row, as a form asks for it. */
export interface Question {
  /** The column's header. */
  name: string;
  help: string;
  /** A `player` is completed from the players' names, and a `day` is picked from a calendar. */
  kind: "text" | "player" | "day";
  /** The only answers, if it has any. */
  choices: string[];
  /** Answers that are offered to complete what is typed. */
  hints: string[];
  /** False for one that is asked only under More. */
  is_usual: boolean;
}

/** The form of one record. */
export interface RecordForm {
  key: RecordKey;
  /** The record's name. Blank for a new one. */
  title: string;
  noun: string;
  /** In order. Those before the first seat's go above the seats. */
  questions: Question[];
  /** What each box starts with. */
  texts: Record<string, string>;
  /** The boxes of formulas and merged cells, which cannot be typed in. */
  fixed: string[];
  seats: FormSeat[];
  sharers: number[];
  /** The boxes that say what the ticks say. */
  results: string[];
  /** The maps that a new game may be on. */
  maps: string[];
  way_out: WayOut | null;
  /** What Checks says of it now. */
  problems: ShownProblem[];
}

/** Which record a form is for. */
export interface RecordKey {
  /** The sheet's usual name. */
  sheet: string;
  /** Its first row. None for a record that is not on the sheet yet. */
  row: number | null;
  /** The name of a player who has no row yet, or the map of a new game. Otherwise blank. */
  name: string;
  /** A digest of its cells when the form was opened, so that the answers reach no other record. Blank until then. */
  stamp: string;
}

/** What a form's answers would do. A problem in one of its cells has the name of the box as its `where`. */
export interface RecordPreview {
  moves: ShownTable | null;
  other_moves: string[];
  problems: ShownProblem[];
  is_sound: boolean;
  remarks: string[];
  /** What must be settled first. Until then there is nothing else to show. */
  columns_in_doubt: ColumnInDoubt[];
}

/** A button beside a message. It types a setting, or leads to a screen, or else downloads the workbook. */
export interface Remedy {
  label: string;
  /** The name and the value of a row of Settings. */
  setting: [string, string] | null;
  /** The id of a screen in the script's `screens/registry.tsx`. */
  screen: string;
}

/** The answer to a call. It has either the job's value or a refusal. */
export interface Reply {
  value?: unknown;
  refusal?: ShownRefusal;
  /** Present if the job changed anything about the open workbook. */
  book?: OpenBook;
}

/** What can be chosen on the Reports screen. */
export interface ReportNames {
  /** The reports that apply to the chosen list. */
  reports: string[];
  /** The further lists. A job is asked for the main list by a blank name. */
  lists: string[];
}

/** What Add a result offers. */
export interface ResultChoices {
  playing: UnfinishedGame[];
  /** False for a list that is kept without dates. */
  is_dated: boolean;
}

/** What the Boards tab shows. */
export interface RoundView {
  /** The rounds that can be chosen, and the one that is shown. 0 stands for the games that have no Round. */
  numbers: number[];
  number: number;
  boards: ShownBoard[];
  void_boards: VoidBoard[];
  /** Sentences on who plays twice, sits out, or plays without being entered. */
  about: string[];
  /** The round that is to be seated, if one is left. */
  next: number | null;
  is_redrawable: boolean;
  /** True if it is redrawable, and its players are no longer those who are entered for it. */
  needs_mending: boolean;
  /** True while any board of the event has no result. */
  is_out: boolean;
}

/** The columns of an input sheet other than Games. */
export interface SheetColumns {
  /** Its usual name. */
  sheet: string;
  summary: string;
  /** What a column can be taken for. Empty for a sheet of whose columns Settings can say nothing. */
  meanings: string[];
  columns: ColumnMeaning[];
}

/** A board of an event. */
export interface ShownBoard {
  /** The game's name, and its first row on Games. */
  game: string;
  row: number;
  round: number | null;
  board: string;
  /** True until it has a result. */
  is_out: boolean;
  is_top: boolean;
  /** What the event's scoring needs before it can score the board. Blank if it lacks nothing. */
  lacking: string;
  /** What Checks warns of on its rows once it is scored, such as a sharer who has no centres. */
  warnings: string[];
  last_year: number | null;
  seats: ShownSeat[];
}

/** A row of Circuits. */
export interface ShownCircuit {
  name: string;
  row: number;
  texts: Record<string, string>;
}

/** A column of a table. */
export interface ShownColumn {
  header: string;
  kind: "text" | "name" | "prose" | "link" | "number" | "change" | "date" | "mixed";
  decimals: number;
  /** In characters. */
  width: number;
}

/** A cell or a record on which the two copies disagree. */
export interface ShownConflict {
  subject: string;
  where: string;
  /** What the cell held before either copy changed it, if that is known. */
  was: string | null;
  mine: string;
  theirs: string;
  /** What to do, if a click cannot settle it. */
  advice: string;
  /** Why it is a conflict, where the two values do not say. */
  why: string;
}

/** An entrant's line in the roll call. */
export interface ShownEntrant {
  row: number;
  player: string;
  /** Whether he plays, for each of the rounds that are shown. */
  is_in: boolean[];
  spare: string;
  /** His team, preferences and the like, in one line. */
  details: string;
  texts: Record<string, string>;
  /** What to ask before he is taken off. Blank if he has not played. */
  warning: string;
}

/** The event that is on the screen. */
export interface ShownEvent {
  name: string;
  summary: string;
  /** Its row of Events, by number and as the form has it. */
  row: number;
  rules: Record<string, string>;
  /** The rounds that have been seated. */
  rounds: number[];
  is_begun: boolean;
  is_over: boolean;
  /** True for an event with no number of Rounds, which is closed by giving it a date. */
  is_season: boolean;
  is_closed: boolean;
}

/** A row of Lists. */
export interface ShownList {
  row: number;
  texts: Record<string, string>;
  /** Its filters and settings, in one line. */
  shape: string;
  /** How many players and games it has, in words. Blank if it could not be made. */
  size: string;
  problems: ShownProblem[];
}

/** A line of Checks. */
export interface ShownProblem {
  level: "error" | "warning" | "note";
  /** Its cell, as `Games!C4`. Blank if it is about no one cell. */
  where: string;
  message: string;
}

/** Why a job was not done, with any cells that must be mended first. */
export interface ShownRefusal {
  remedies?: Remedy[];
  message: string;
  problems: ShownProblem[];
}

/** A power on a board, with its player and how he did. */
export interface ShownSeat {
  power: string;
  player: string;
  /** His other names, by which a half-typed slip is still his when he has been renamed. */
  aliases: string[];
  /** Who else had the power, as `replaced Ann Able`. */
  note: string;
  centres: number | null;
  /** The year in which the power was eliminated. */
  out_in: number | null;
  is_sharer: boolean;
  score: number | null;
}

/** A setting, with its value. */
export interface ShownSetting {
  name: string;
  help: string;
  /** The only values, if it has any. */
  choices: string[];
  /** Its value as it would be typed. Blank for the default. */
  text: string;
  default: string;
}

/** A report, or any other table that a screen shows. */
export interface ShownTable {
  title: string;
  summary: string;
  columns: ShownColumn[];
  rows: (string | number | boolean | null)[][];
  /** How many rows at the top are tinted. */
  highlight: number;
  /** A second table that goes with it. */
  beside: ShownTable | null;
}

/** A board's slip as it stands, with what its form needs. */
export interface SlipForm {
  title: string;
  powers: string[];
  /** True if the event's scores are typed, and not worked out. */
  has_scores: boolean;
  has_result: boolean;
  /** True if Finished should start as today's date. */
  wants_today: boolean;
  /** Each Status that can be chosen, with what a game then counts for. */
  statuses: [string, string][];
  slip: TypedSlip;
}

/** What a slip comes to, as it is typed. */
export interface SlipVerdict {
  /** A slip with a warning is saved only on a second press. */
  level: "good" | "note" | "warning" | "error";
  message: string;
  scores: string[];
  /** The label of a box that the scoring needs filled. */
  wanted: string;
}

/** A what-if, as the keeper has set it up. */
export interface Trial {
  games: TriedGame[];
  /** The text of each altered setting, by its name. */
  settings: Record<string, string>;
}

/** The whole list as it would be under a what-if. */
export interface TrialPreview {
  moves: ShownTable | null;
  other_moves: string[];
  problems: ShownProblem[];
  is_sound: boolean;
  /** What is altered, in words. */
  tried: string;
  /** The rows of the games that are altered. */
  altered: number[];
}

/** A game as a what-if has it. */
export interface TriedGame {
  row: number;
  /** The powers that win or draw. With none, the real result stands. */
  sharers: number[];
  /** True if the game is taken out. */
  is_out: boolean;
}

/** The boxes of a slip. One with no centres and no ticks is of a board that is still out. */
export interface TypedSlip {
  /** This and the next three have a text for each power. */
  players: string[];
  centres: string[];
  out_in: string[];
  scores: string[];
  /** The powers that are ticked as having won or drawn. */
  sharers: number[];
  last_year: string;
  /** As 2025-03-01, or blank. */
  finished: string;
  status: string;
}

/** A game that is being played. */
export interface UnfinishedGame {
  row: number;
  name: string;
}

/** A board that counts for nothing, and can be restored. */
export interface VoidBoard {
  title: string;
  row: number;
  /** Each power and its players, as they are typed. */
  seats: [string, string][];
}

/** A button that takes a record out, by giving these answers. */
export interface WayOut {
  label: string;
  texts: Record<string, string>;
}

/** What a what-if may alter: the rated games, latest first, and two settings as they stand. */
export interface WhatIfChoices {
  games: PastGame[];
  /** In per cent. */
  handicap: number;
  stake: number;
  /** False under a system that has no Handicap or Stake. */
  has_stake: boolean;
}

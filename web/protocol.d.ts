// The commands and the JSON of docs/protocol.md, as far as the page uses them.

export type GameName = "tictactoe" | "gomoku" | "mines" | "sudoku" | "maze";
export type Language = "en" | "zh";
export type Side = "X" | "O";
export type Outcome = "playing" | "won" | "lost" | "draw" | "aborted";
/** Row and column, from 1. */
export type Cell = readonly [number, number];
export type Way = "w" | "a" | "s" | "d";
export type SudokuEntry = "write" | "centre" | "corner" | "colour";

type At = `${number} ${number}`;
/** A move that the server has spelt, such as a hint's. */
export type GivenMove = string & { readonly given: true };
export type Move =
  | At
  | `${"flag" | "chord"} ${At}`
  | `${SudokuEntry} ${number} ${string}`
  | Way
  | `run ${Way}`
  | "candidates"
  | "undo"
  | "redo"
  | GivenMove;

type Alone =
  | "abort"
  | "accept"
  | "analyse"
  | "block"
  | "cancel"
  | "claim"
  | "continue"
  | "daily"
  | "decline"
  | "download"
  | "draw"
  | "export"
  | "friends"
  | "ghost"
  | "hint"
  | "keys"
  | "ladder"
  | "learn"
  | "leave"
  | "link"
  | "lobby"
  | "messages"
  | "odds"
  | "practice"
  | "quick"
  | "recovery"
  | "rematch"
  | "resign"
  | "retry"
  | "review"
  | "share"
  | "start"
  | "tables"
  | "tournaments"
  | "undo";
type Verb =
  | "abandon"
  | "accept"
  | "analyse"
  | "block"
  | "challenge"
  | "decline"
  | "delete"
  | "follow"
  | "ghost"
  | "history"
  | "invite"
  | "join"
  | "learn"
  | "link"
  | "name"
  | "play"
  | "point"
  | "practice"
  | "profile"
  | "replay"
  | "report"
  | "resume"
  | "retry"
  | "say"
  | "seek"
  | "solve"
  | "stats"
  | "step"
  | "table"
  | "tell"
  | "top"
  | "tournament"
  | "unblock"
  | "unfollow"
  | "unlink"
  | "watch"
  | "who";
export type Command =
  | Alone
  | `${Verb} ${string}`
  | `set ${keyof Settings} ${string}`
  | `once ${string} ${number} ${Move}`;

export type Tone = "clear" | "area" | "cause" | "target" | "seen" | "frontier" | "good" | "bad";
export type Mark = { cell: Cell; tone: Tone; label: string | null };
export type Note = { message: string; marks: Mark[] };

type Lists = "line" | "blast" | "givens" | "regions" | "diagonals" | "cages" | "combinations";
type Pencil = "notes" | "corners" | "colours" | "clashes" | "remaining";
export type Position = { board: string[]; forbidden?: Cell[]; choices?: GivenMove[] } & {
  [list in Lists | Pencil]?: string[];
};

export type Timer = { ms: number; running: boolean };
export type Ability =
  | "move"
  | "start"
  | "hint"
  | "undo"
  | "takeback"
  | "draw"
  | "abort"
  | "restart"
  | "rematch"
  | "retry"
  | "continue"
  | "ghost"
  | "share"
  | "review"
  | "analyse"
  | "talk";

export type Panel = {
  title: string;
  subtitle: string;
  goal: string;
  situation: string;
  warning: string | null;
  remarks: string[];
  question: string | null;
  figures: { label: string; value: string }[];
  players: {
    label: string;
    side: Side | null;
    to_move: boolean;
    rating: string | null;
    clock: Timer | null;
    standing: string | null;
  }[];
  can: Ability[];
  moves: string[];
  trail?: string[];
  first_board: Position | null;
  over: boolean;
  at_table: boolean;
  timer: Timer | null;
  time_limit: Timer | null;
  starts_in_ms: number | null;
  first_move_in_ms: number | null;
  absentee: { name: string; away_ms: number; claim_in_ms: number } | null;
};

export type State = Position & {
  match: string;
  game: GameName;
  options: string;
  seq: number;
  seat: number | null;
  actions?: number;
  status: Outcome;
  last: string | null;
  days?: number;
  coop?: true;
  tournament?: string;
  problem?: { theme: string };
  players: {
    name: string;
    ghost?: true;
    rating_change?: number;
    progress?: number;
    place?: number;
    share?: number;
    board?: string[];
  }[];
  panel: Panel;
};

export type Settings = {
  theme: "auto" | "dark" | "light" | "colour-blind" | "terminal" | "monochrome";
  language: "auto" | Language;
  motion: "on" | "off";
  confirm: "on" | "off";
  strangers: "on" | "off";
};
export type Session = {
  name: string;
  guest: boolean;
  language: Language;
  settings: Settings;
  motd: string;
  ssh: string | null;
  url: string | null;
  now_ms: number;
};

export type Offer = {
  match: string;
  from: string;
  code?: string;
  days?: number;
  meanwhile?: Command;
  message: string;
  can_start: boolean;
};
export type Said = { from: string; text: string };
export type Message = Said & { to: string; time_ms: number; unread: boolean };
export type Peer = { name: string; activity: string | null; match: string | null };
export type ListedMatch = {
  match: string;
  game: GameName | "unknown";
  players: string[];
  title: string;
  versus: string;
  stakes: string;
  standing: string;
  date: string;
  your_move_by_ms?: number;
  untouched?: true;
};
export type Gathering = {
  id: string;
  name: string;
  description: string;
  kind?: "arena" | "league";
  entrants: number;
  status: "waiting" | "running" | "finished" | "cancelled";
  starts_ms?: number;
  winner?: string;
};
export type Standing = {
  place: number;
  name: string;
  points: number;
  won: number;
  drawn: number;
  lost: number;
  streak: boolean;
  withdrawn: boolean;
  match: string | null;
};
export type Tournament = Gathering & {
  ends_ms: number;
  page: number;
  pages: number;
  can_manage: boolean;
  you: Standing | null;
  standings: Standing[];
  fixtures?: {
    round: number | null;
    players: [string, string];
    match: string | null;
    points: [number, number] | null;
  }[];
};
export type Table = {
  code: string;
  name: string;
  message: string;
  host: string;
  listed: boolean;
  game: GameName | null;
  match: string | null;
  last_match: string | null;
  can_start: boolean;
  players: {
    name: string;
    score: number;
    status: "playing" | "next" | "waiting" | "busy" | "offline";
  }[];
};
export type Entry = { name: string; label: string } & (
  | { rating: number; provisional: boolean }
  | { ms: number; match: string }
);
export type Remark = Note & { move: number };
export type Refusal = { code: string; message: string; in_doubt?: true };
export type Analysis = Position & {
  rule: "freestyle" | "exact" | "renju";
  moves: string[];
  message: string;
  variations: { moves: string[]; outlook: string }[];
  graph: number[];
};

/** Each type of update, with its fields. */
export type Updates = {
  session: Session;
  done: { tag: number };
  error: Refusal;
  notice: { message: string };
  linked: { message: string };
  announcement: { text: string };
  storage: { available: boolean; message: string };
  chat: Said & { room: "lobby" | "match" | "table" };
  tell: Message;
  challenge: Offer;
  waiting: Offer;
  closed: { match: string; message: string };
  started: { match: string; opponents: string };
  slow_game: { message: string };
  state: State;
  spectators: { count: number };
  cursors: { cursors: { name: string; cell: Cell }[] };
  hint: { move: GivenMove; lesson?: string; stages: Note[] };
  odds: Note;
  review: { remarks: Remark[]; times?: Remark[] };
  replay: Position & { move: number; moves: number; last: string | null };
  solving: Position & { solver: string; steps: number };
  steps: { steps: { text: string; marks: Mark[] }[] };
  analysis: Analysis;
  record: { match: string; text: string };
  share: { text: string };
  csv: { text: string };
  download: { account?: object; end?: object };
  code: { purpose: "link" | "recovery"; code: string };
  table: Table;
  left_table: { message: string };
  tables: { tables: Gathering[] };
  tournament: Tournament;
  tournaments: { tournaments: Gathering[] };
  lobby: {
    online: number;
    players: Peer[];
    seeks: ListedMatch[];
    live: ListedMatch[];
    games: ListedMatch[];
    gatherings: Gathering[];
    own_gatherings: Gathering[];
    chat: Said[];
  };
  daily: {
    puzzles: { game: GameName; status: Outcome | null; standing: string; streak: number }[];
  };
  ladder: { games: { game: GameName; beaten: string[]; next: string | null }[] };
  lessons: {
    lessons: { id: string; title: string; game: GameName; course: string; done: boolean }[];
  };
  lesson: Position & Note & { id: string; title: string; game: GameName; text: string };
  practice: { games: { game: GameName; rating: number; problems: number }[] };
  who: { online: number; players: Peer[]; next: string | null };
  friends: { friends: Peer[] };
  messages: { messages: Message[] };
  top: {
    tables: { title: string; entries: Entry[] }[];
    provisional?: (Entry & { title: string })[];
  };
  profile: {
    name: string;
    ratings: Entry[];
    records: Entry[];
    streaks: { game: GameName; days: number }[];
  };
  history: { games: ListedMatch[]; more: boolean };
  stats: { tables: { heading: string; rows: [string, string, string][] }[] };
  keys: { keys: { fingerprint: string; added: string; current: boolean }[] };
  blocked: { names: string[] };
};
export type Update = { [T in keyof Updates]: { type: T } & Updates[T] }[keyof Updates];

export type Choice = { word: string; name: string; about?: string };
export type Game = {
  name: GameName;
  title: string;
  tagline: string;
  goal: string;
  duel: boolean;
  coop: boolean;
  rated: string[];
  menus: { label: string; choices: Choice[] }[];
  numbers: {
    label: string;
    key: string;
    default: number;
    least: number;
    most: number;
    step: number;
  }[];
  solvers: Choice[];
  themes: { id: string; name: string }[];
};
export type Catalogue = {
  messages: Record<string, string>;
  games: Game[];
  levels: Choice[];
  languages: Choice[];
  default_level: string;
  most_racers: number;
};

// The socket's messages, as docs/web.md describes them. Only the type checker reads this file.

export type Side = "U" | "D";
export type Step = { input: Side; held: boolean };
export type Game = { length: number; attempts: number; slips: number; steps: Step[]; over: boolean; success: boolean };
export type Result = { id: string; lines: string[]; details: string[]; share: string };

export type Table = {
  columns: { title: string; numeric?: boolean; priority?: number }[];
  rows: { cells: string[]; game?: string }[];
};

export type Chart = {
  length: number;
  rounds: number;
  finished: number;
  unfinished: number;
  mean: number;
  expected_mean: number;
  bins: { attempts: number; count: number; expected: number }[];
};

export type Move = { input: Side | "R" | "Q"; held?: boolean; millis: number };
export type Replay = { length: number; moves: Move[] };

export type Entry = {
  kind: string;
  text: string;
  narration?: boolean;
  cause?: "taken" | "kicked" | "answer" | "announcement";
  table?: Table;
  link?: { code: string; url: string; ssh: string; qr: string };
};

export type Home = {
  returning: boolean;
  named: boolean;
  streak: number;
  daily: "open" | "started" | "done";
  unfinished: boolean;
  leader: { name: string; id: string; slips: number; millis: number } | null;
  online: number;
  next_daily: number;
};

export type Room = {
  code: string;
  mode: string;
  mode_title: string;
  about: string;
  length: number;
  team: boolean;
  led: boolean;
  public: boolean;
  locked: boolean;
  chat_off: boolean;
  kicked: number;
  next_mode: string;
  next_length: number;
  state: "waiting" | "playing" | "finished";
  round: number;
  you: string;
  host: boolean;
  teacher: boolean;
  link: string;
  invites: string[];
};

export type Progress = {
  starts_in: number;
  playing: boolean;
  may_move: boolean;
  turn: string;
  next: string;
  turn_left: number;
  status: string;
  seats: number;
  watchers: number;
  entrants: number;
  finished: number;
  place: number;
  own: number;
};

export type Seat = { name: string; host?: boolean; away?: boolean; muted?: boolean };

export type Standing = {
  place: number;
  name: string;
  position?: number;
  attempts?: number;
  slips?: number;
  millis?: number;
  finished?: boolean;
  success?: boolean;
  rank?: number;
  away?: boolean;
  ghost?: boolean;
  bot?: boolean;
};

export type Total = { rank: number; name: string; points?: number; rounds?: number; wins?: number };

export type State = {
  ack: number;
  prompt: "length" | "move" | "retry" | "again" | "name" | "";
  question: string;
  game: Game | null;
  clock: number | null;
  mode: string;
  title: string;
  hint: string;
  result: Result | null;
  player: { name: string; guest: boolean; bot: boolean };
  lang: string;
  home: Home | null;
  room: Room | null;
  progress: Progress | null;
  seats: Seat[] | null;
  standings: Standing[] | null;
  totals: Total[] | null;
  chart: Chart | null;
  back: string;
  version: string;
};

/** The state of a session that is in a room. */
export type RoomState = State & { room: Room; progress: Progress };

export type End = { reason: string; text: string; retry: boolean };
export type Message = Partial<State> & { text?: Entry[]; end?: End };

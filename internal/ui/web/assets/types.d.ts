// The socket's messages, as docs/web.md describes them. Only the type checker reads this file.

export type Side = "U" | "D";
export type Step = { input: Side; held: boolean };
export type Game = { length: number; attempts: number; slips: number; steps: Step[]; over: boolean; success: boolean };
export type Result = Record<"id" | "share" | "heading" | "outcome" | "attempts", string> & { details: string[] };

/** The fields that the page reads or sets. It passes the others on as they came. */
export type Action = {
  type: string;
  fill?: string;
  side?: Side;
  length?: number;
  mode?: string;
  id?: string;
  code?: string;
  pin?: string;
  watch?: boolean;
  ask_who?: boolean;
  only?: number;
  kind?: string;
  lang?: string;
};

export type Offer = {
  action: Action;
  label: string;
  group?: "answer" | "main" | "play" | "room" | "host" | "records" | "account" | "settings";
  detail?: string;
  command?: string;
  default?: boolean;
  ask?: string;
  confirm?: string;
};

export type Notice = { kind: string; text: string; offers: Offer[] };
export type Report = { title: string; action: Action | null; offers: Offer[] };
export type Column = { title: string; numeric?: boolean; priority?: number; name?: boolean };
export type Row = { cells: string[]; game?: string; offers?: Offer[] };
export type Table = { columns: Column[]; rows: Row[] };

export type Chart = Record<"length" | "rounds" | "finished" | "unfinished" | "mean" | "expected_mean", number> & {
  own?: number;
  bins: { attempts: number; count: number; expected: number }[];
};

export type Replay = {
  id: string;
  length: number;
  moves: { input: Side | "R" | "Q"; held: boolean; millis: number }[];
};

export type Entry = {
  kind: string;
  text: string;
  plain?: string;
  narration?: boolean;
  in_report?: boolean;
  cause?: "taken" | "kicked" | "answer" | "announcement";
  table?: Table;
  chart?: Chart;
  replay?: Replay;
  link?: Record<"code" | "url" | "ssh" | "qr", string>;
};

export type Home = Record<"streak" | "online" | "next_daily", number> & {
  daily: "open" | "started" | "done";
  leader: { name: string; id: string; slips: number; millis: number } | null;
};

export type Room = Record<"code" | "mode" | "mode_title" | "about" | "next_mode" | "you" | "link", string> &
  Record<"length" | "next_length" | "round" | "your_id", number> &
  Record<"team" | "led" | "public" | "locked" | "chat_off" | "host" | "owner" | "teacher" | "muted", boolean> & {
    state: "waiting" | "playing" | "finished";
    invites: string[];
    pin?: string;
  };

export type Progress = Record<"starts_in" | "turn_left" | "seats" | "watchers" | "entrants" | "place" | "own", number> &
  Record<"turn" | "next" | "status", string> &
  Record<"playing" | "may_move", boolean>;

export type Seat = { id: number; name: string; host?: boolean; away?: boolean; muted?: boolean };

export type Standing = { place: number; name: string } & Partial<
  Record<"id" | "position" | "reached" | "attempts" | "millis" | "rank" | "lives" | "prize", number> &
    Record<"finished" | "success" | "away" | "ghost" | "bot" | "computer", boolean>
>;

export type Total = { rank: number; name: string; points: number; wins: number };
export type ChatLine = { seq: number; name: string; watching?: boolean; text: string };
export type Jumper = { id: number; name: string; lives: number };
export type Jumpers = { count: number; named: Jumper[] };
export type Beat = Record<"column" | "prize" | "left" | "alive" | "chosen", number> & {
  pushed: Jumper;
  choice: string;
};

export type Reveal = Record<"winners" | "fallen", Jumpers> & {
  column: number;
  holds: Side;
  share: number;
  pushed: boolean;
  text: string;
};

export type State = Record<"question" | "mode" | "title" | "hint" | "lang" | "version" | "qr", string> & {
  ack: number;
  prompt: "length" | "move" | "retry" | "again" | "name" | "";
  player: { name: string; guest: boolean };
  game: Game | null;
  clock: number | null;
  result: Result | null;
  home: Home | null;
  offers: Offer[];
  menu: Offer[];
  notices: Notice[];
  back_action: Action | null;
  room: Room | null;
  progress: Progress | null;
  seats: Seat[] | null;
  standings: Standing[] | null;
  totals: Total[] | null;
  champions: Total[] | null;
  chart: Chart | null;
  path: { sides: string; fell: boolean } | null;
  round_clock: number | null;
  beat: Beat | null;
  reveal: Reveal | null;
  chat: ChatLine[];
  /** When each field last arrived, by Date.now(). The page adds this, to keep the clocks running. */
  arrived: Record<string, number>;
};

/** The state of a session that is in a room. */
export type RoomState = State & {
  room: Room;
  progress: Progress;
  seats: Seat[];
  standings: Standing[];
  totals: Total[];
};

export type End = { reason: string; text: string; retry: boolean };
export type Answer = { entries: Entry[]; report?: Report };

export type Message = Partial<Omit<State, "chat">> & {
  text?: Entry[];
  chat?: { keep: number; lines: ChatLine[] };
  report?: Report;
  end?: End;
};

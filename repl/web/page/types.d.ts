// What the server sends. The Go types of the same names, in picture and host, explain the fields.

interface View {
  viewer: number;
  faces: Face[] | null;
  shared: Item[] | null;
  seats: Seat[];
  text?: string;
  options?: Choice[];
}

interface Seat {
  id: string;
  name: string;
  colour: string;
  points: number;
  current?: boolean;
  out?: boolean;
  badges?: Badge[];
  items?: Item[];
}

interface Item {
  kind: "text" | "group" | "pile" | "cards" | "board" | "counter" | "token" | "dice" | "mark";
  id?: string;
  label?: string;
  badges?: Badge[];
  layout?: string;
  items?: Item[];
  count?: number;
  cards?: Card[];
  spaces?: Space[];
  links?: Link[];
  value?: string;
  dice?: Badge[];
  short?: boolean;
  series?: boolean;
  uncounted?: boolean;
  key?: boolean;
}

interface Card {
  id?: string;
  face: number;
  count: number;
  badges?: Badge[];
}

interface Face {
  name: string;
  short: string;
  corner?: string;
  corner_name?: string;
  colour?: string;
  suit?: string;
  symbol?: string;
  fields?: Badge[];
  text?: string;
}

interface Badge {
  id?: string;
  text: string;
  symbol?: string;
  colour?: string;
  outline?: boolean;
}

interface Space {
  id: string;
  name: string;
  x: number;
  y: number;
  card?: Card;
  piece?: Badge;
  badges?: Badge[];
  outline?: string;
  detail?: string;
}

interface Link {
  id?: string;
  from: string;
  to: string;
  name?: string;
  colour?: string;
  lane?: number;
  badges?: Badge[];
}

/** A picture.Option. Browsers have taken the name Option. */
interface Choice {
  label: string;
  name: string;
  parts?: Part[];
}

interface Part {
  text: string;
  id?: string;
}

interface Line {
  text: string;
  turn?: boolean;
  changed?: string[];
  dice?: Badge[];
}

interface Page {
  title: string;
  variants?: string[];
  rules: string;
  deal: number;
  seat: number;
  table: View;
  when: string;
  players: Player[];
  question?: Question;
  held?: string[];
  deciding?: number;
  bots: "waiting" | "playing" | "paused";
  stopped?: boolean;
  outcome?: Outcome;
  notes?: Note[];
  rating?: number;
  dashboard?: Dashboard;
}

interface Player {
  name?: string;
  person?: boolean;
}

interface Question {
  id: string;
  seat: number;
  secret?: boolean;
  empty?: boolean;
  help?: Record<string, string>;
}

interface Outcome {
  doc?: string;
  scores: Score[];
}

interface Score {
  total: number;
  won?: boolean;
  parts?: { name: string; points: number }[];
}

interface Note {
  seat: number;
  turn: number;
  text: string;
}

interface Dashboard {
  seed: string;
  move: number;
  moves: number;
  seats: { bot: string; online?: boolean; rating?: number }[];
  fewest: number;
  most: number;
  params?: Param[];
  variants?: Variant[];
  file: string;
  outdated?: string[];
  problem?: string;
}

interface Param {
  name: string;
  value: string;
  default: string;
  doc?: string;
  values?: string[];
}

interface Variant {
  name: string;
  summary?: string;
  on?: boolean;
}

interface Advice {
  label: string;
  wins: string;
}

/** The page, and the log from line `from` on. Only the designer gets the seats' links. */
interface Update {
  page?: Page;
  from: number;
  lines?: Line[];
  links?: string[];
}

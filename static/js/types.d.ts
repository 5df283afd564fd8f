// The shapes that the modules share with each other and with the server.

type Fields = [name: string, value: string][];

/** A way out of a refusal: its label, and the tap that it sends. */
type Fix = [label: string, fields: Fields];

/** A tap on the shelf. Taps stored by an older page are read too, so a new property must be optional. */
interface Tap {
  id: string;
  /** The address of its night. */
  night: string;
  /** The screen that it is posted to. */
  url: string;
  fields: Fields;
  /** Its position in the queue. */
  order: number;
  /** When it was tapped, by this phone's wall clock. */
  at: number;
  /** The sequence number of the log that the page showed. */
  seen?: number;
  /** Its name in a sentence, such as "Ann’s place". */
  what?: string;
  /** The id of the button that was tapped. */
  button?: string;
  /** While it needs a decision, it holds back later taps of the same line. */
  line?: string;
  /** It takes back the waiting or saved tap on the button with this id. */
  frees?: string;
  /** It adds one to each element that this selects. */
  counts?: string;
  /** It takes the next place or the last one, in the round that follows this many. */
  finish?: { takes: string; played: number };
  isUndo?: boolean;
  /** It has been sent at least once, so it may have been saved. */
  sent?: boolean;
  cancelled?: boolean;
  held?: { say: string; fixes: Fix[]; outlivesFix?: boolean; hasFailed?: boolean; isFinal?: boolean };
}

/** Each place, by the id of its seat's button. */
type Places = Map<string, string>;

interface Progress {
  /** How many rounds have been played, and how many of those the server has yet to hear of. */
  played: number;
  ahead: number;
  /** How many players are out, and how many more taps end the round. */
  out: number;
  left: number;
  places: Places;
  /** The places in the round before. */
  ended: Places;
  /** The buttons of those who have been brought back, by taps that still wait, and each seat's state. */
  returning: Map<string, "playing" | "waiting">;
}

/** What the stream sends after each change. */
interface Update {
  seq: number;
  latest: string;
  basis: string;
  lastTap: string | null;
  frame?: string;
  html?: string;
}

/** The answer to a tap. One that `failed` never reached the night, and holds no update. */
interface Reply extends Partial<Update> {
  status: "saved" | "same" | "refused" | "failed";
  say: string;
  fixes?: Fix[];
  worth_saying?: boolean;
  may_fit_later?: boolean;
  is_an_objection?: boolean;
  stored?: number;
  undo?: Fields | null;
  go?: string | null;
}

interface HtmxContext {
  sourceElement: Element;
  target: Element;
  text?: string;
  request: {
    method: string;
    anchor?: string;
    timeout?: number;
    body: FormData;
    submitter?: HTMLButtonElement;
    signal: AbortSignal;
    abort?: () => void;
  };
  response?: { status: number; raw: Response };
}

interface DocumentEventMap {
  "htmx:config:request": CustomEvent<{ ctx: HtmxContext }>;
  "htmx:before:swap": CustomEvent<{ ctx: HtmxContext; tasks: { fragment: DocumentFragment }[] }>;
  "htmx:before:history:update": CustomEvent<
    Pick<HtmxContext, "sourceElement" | "response"> & { history: { type: string; path: string } }
  >;
  "htmx:finally:request": CustomEvent<{ ctx: HtmxContext }>;
  "htmx:after:settle": CustomEvent;
  "htmx:after:swap": CustomEvent<{ ctx: HtmxContext }>;
  "htmx:error": CustomEvent<{ ctx?: HtmxContext }>;
}

/** build.json, which building/site.py writes. */
interface Build {
  id: string;
  /** The latest migration that it knows. */
  schema: string;
  files: { path: string; type: string; sha256: string; bytes: number }[];
}

/** What the stored database is. Its bytes are in blocks beside this. */
interface Head {
  revision: string;
  session: string;
  blocks: number;
}

/** From `Tab.screens`. */
interface Screens {
  last: string;
  pages: Record<string, string>;
  /** The ids of the latest taps that those pages include. */
  taps: string[];
  busyUntil: number;
}

type Bytes = Uint8Array<ArrayBuffer>;

interface Asked {
  method: string;
  address: string;
  headers: [string, string][];
  body: Bytes;
}

interface Answer {
  address: string;
  status: number;
  headers: [string, string][];
  body: Bytes;
}

/** From the page to Python. Each also says which address the page is showing. */
type Order =
  | { kind: "ask"; number: number; asked: Asked }
  | { kind: "listen"; number: number; address: string }
  | { kind: "close"; number: number }
  | { kind: "moved" };

/** From Python to the page. */
type News =
  | { kind: "ready" }
  | { kind: "broken"; reason: string }
  | { kind: "answer"; number: number; answer: Answer | null }
  | { kind: "events"; number: number; events: string; isOver: boolean; isRefused?: boolean };

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

interface WindowEventMap {
  fetch: FetchEvent;
  beforeinstallprompt: Event & { prompt(): Promise<unknown> };
}

interface DocumentEventMap {
  "htmx:config:request": CustomEvent<{ ctx: { request: { timeout?: number } } }>;
}

declare function skipWaiting(): Promise<void>;

/** The first part of each of the app's paths. The build puts it at the top of the service worker. */
declare const SECTIONS: string[];

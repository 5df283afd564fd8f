// A request that htmx does not make, with a time limit.

const ANSWER_MS = 6000;

/**
 * The server's answer, or null if there was none. The header asks for a fragment or a reply in place of a page.
 * @param {string} url
 * @param {RequestInit} how
 */
export async function ask(url, how = {}, controller = new AbortController()) {
  const timer = setTimeout(() => controller.abort(), ANSWER_MS);
  try {
    const headers = { "HX-Request": "true", ...how.headers };
    const response = await fetch(url, { ...how, headers, signal: controller.signal });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

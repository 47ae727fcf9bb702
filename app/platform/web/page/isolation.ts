// A service worker that gives each of the page's files the headers that allow threads. It stores nothing.

// TypeScript's own types for a worker cannot be used beside those for a page.
interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

async function fetchIsolated(request: Request): Promise<Response> {
  const response = await fetch(request);
  if (response.status === 0) return response; // a redirect, which cannot be read
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { status: response.status, headers });
}

addEventListener("fetch", (event) => (event as FetchEvent).respondWith(fetchIsolated((event as FetchEvent).request)));

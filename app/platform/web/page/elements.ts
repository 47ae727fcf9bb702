// The parts of index.html.

export function element<Kind extends HTMLElement>(selector: string): Kind {
  return document.querySelector(selector) as Kind;
}

/** Resolves with the value of the button that closed it, which is empty after Esc. */
export function show(dialog: HTMLDialogElement): Promise<string> {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

export async function tell(message: string): Promise<void> {
  element("#notice p").textContent = message;
  await show(element("#notice"));
}

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

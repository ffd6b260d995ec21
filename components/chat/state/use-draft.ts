import { useEffect, useState } from "react";

/** Storage throws where it is blocked or full. The draft then lasts as long as the page. */
function withStorage<Value>(access: (storage: Storage) => Value): Value | null {
  try {
    return access(sessionStorage);
  } catch {
    return null;
  }
}

const PREFIX = "countersign:draft:";

export function forgetDrafts() {
  withStorage((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
  });
}

/** What was typed and not sent, kept over a reload. `ready` is false until the page can respond. */
export function useDraft(name: string) {
  const [draft, setDraft] = useState<string | null>(null);
  const key = PREFIX + name;

  useEffect(() => {
    setDraft((typed) => typed ?? withStorage((storage) => storage.getItem(key)) ?? "");
  }, [key]);

  function change(text: string) {
    setDraft(text);
    withStorage((storage) => (text ? storage.setItem(key, text) : storage.removeItem(key)));
  }

  return { draft: draft ?? "", ready: draft !== null, setDraft: change };
}

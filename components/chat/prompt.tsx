"use client";

import type { Prompt } from "@/lib/agent/guided/prompt";

type Props = { prompt: Prompt; active: boolean; onSend(text: string): void };

/** Guided mode's buttons and pickers. Only the newest reply's are `active`. */
export function PromptView({ prompt, active, onSend }: Props) {
  if (!active) return null;
  return (
    <div className="flex flex-wrap gap-2">
      {prompt.buttons.map(({ label }) => (
        <button
          key={label}
          type="button"
          className="rounded-full border px-3 py-1"
          onClick={() => onSend(label)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

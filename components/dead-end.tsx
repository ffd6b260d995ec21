import type { ReactNode } from "react";
import { LogoMark } from "./logo";

/** A whole page that can only say what went wrong and offer one way on. */
export function DeadEnd({ title, text, children }: { title: string; text: string; children?: ReactNode }) {
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-2 p-6 text-center">
      <LogoMark className="mb-3 size-9" />
      <h1 className="font-semibold text-lg tracking-tight">{title}</h1>
      <p className="mb-3 max-w-sm text-muted-foreground">{text}</p>
      {children}
    </main>
  );
}

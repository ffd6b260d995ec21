import { createContext, use } from "react";
import type { Session } from "./state/session";

/** What the browser may know about a shop. */
export type ChatShop = {
  slug: string;
  name: string;
  accent: string | null;
  assistantName: string | null;
  greeting: string | null;
  /** Where links in answers may lead. */
  origins: string[];
  /** No language model is configured. */
  guided: boolean;
  messageCharacters: number;
  uploadMegabytes: number;
};

export const ChatContext = createContext<{ shop: ChatShop; session: Session } | null>(null);

export function useChatContext() {
  const context = use(ChatContext);
  if (!context) throw new Error("This component belongs inside <Chat>");
  return context;
}

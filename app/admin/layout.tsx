import type { ReactNode } from "react";
import { Shell } from "@/components/shell/shell";

export default function AdminLayout({ children }: { children: ReactNode }) {
  return <Shell needs="admin">{children}</Shell>;
}

"use client";

import { useRouter } from "next/navigation";
import { useMemo } from "react";
import { coalesce } from "@/components/live/coalesce";
import { useLive } from "@/components/live/use-live";
import { ConnectionNotice } from "../connection-notice";

/** Renders the page again on the server when its kind of thing changes. */
export function LiveRefresh({ on }: { on: "operation" | "ticket" }) {
  const router = useRouter();
  // A refresh that cannot reach the server would replace the page with the browser's error.
  const refresh = useMemo(
    () =>
      coalesce(
        () =>
          fetch("/api/health").then(
            ({ ok }) => ok && router.refresh(),
            () => {},
          ),
        1_000,
      ),
    [router],
  );
  const status = useLive({ as: "staff" }, ({ type }) => (type === on || type === "sync") && refresh());
  return <ConnectionNotice status={status} />;
}

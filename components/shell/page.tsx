import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

type Props = {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
};

/** A staff page: its one heading, and its children spaced evenly below. `className` can set another width. */
export function Page({ title, description, actions, className, children }: Props) {
  return (
    <div className={cn("mx-auto flex w-full max-w-5xl flex-col gap-6 px-4 py-6 md:px-8 md:py-8", className)}>
      <Heading description={description} actions={actions}>
        <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
      </Heading>
      {children}
    </div>
  );
}

export function Section({ title, description, actions, className, children }: Props) {
  return (
    <section className={cn("flex min-w-0 flex-col gap-3", className)}>
      <Heading description={description} actions={actions}>
        <h2 className="font-semibold text-[15px]">{title}</h2>
      </Heading>
      {children}
    </section>
  );
}

function Heading({ description, actions, children }: Pick<Props, "description" | "actions" | "children">) {
  return (
    <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-3">
      <div className="wrap-anywhere grid min-w-0 flex-1 basis-64 gap-1">
        {children}
        {description && <p className="max-w-2xl text-[13px] text-muted-foreground">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}

type EmptyProps = {
  icon?: LucideIcon;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  /** One sentence. */
  children?: ReactNode;
};

export function EmptyState({ icon: Icon, title, action, className, children }: EmptyProps) {
  return (
    <div
      className={cn(
        "flex flex-col items-center justify-center gap-1 rounded-xl border border-dashed px-6 py-12 text-center",
        className,
      )}
    >
      {Icon && <Icon className="mb-2 size-10 rounded-full bg-muted p-2.5 text-muted-foreground" />}
      {title && <p className="font-medium">{title}</p>}
      {children && <div className="max-w-sm text-muted-foreground">{children}</div>}
      {action && <div className="mt-3">{action}</div>}
    </div>
  );
}

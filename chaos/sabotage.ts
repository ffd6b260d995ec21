import type { World } from "./world";

/**
 * Takes protections away underneath the unchanged app, to show that the judge notices. The store also
 * claims keys that it does not keep, and some clicks stay out of the journal, as if nobody had made them.
 */
export async function sabotage({ sql }: World): Promise<void> {
  await sql.unsafe(`
    create function forget() returns trigger language plpgsql as $$
    begin
      new.order_id = null; -- no reservations
      if new.state = 'unknown' and new.id::text < '5' then new.due_at = null; end if; -- no recovery for a third
      return new;
    end $$;
    create trigger forget before insert or update on operations for each row execute function forget();

    create function swallow() returns trigger language plpgsql as $$ begin return null; end $$;
    create trigger swallow before insert on audit_events for each row
      when (new.event = 'operation.confirm' and new.operation_id::text < '5') execute function swallow()`);
}

ALTER TABLE "tickets" ADD COLUMN "has_follow_up" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "customers" ADD COLUMN "erased_at" timestamp (3) with time zone;
--> statement-breakpoint
-- The lock is the one that the foreign key takes anyway. It waits for an erasure that is under way.
CREATE FUNCTION refuse_erased_customer() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF (SELECT erased_at FROM customers WHERE id = NEW.customer_id FOR KEY SHARE) IS NOT NULL THEN
    RAISE EXCEPTION 'The customer has been erased' USING ERRCODE = 'CS001';
  END IF;
  RETURN NULL;
END
$$;
--> statement-breakpoint
CREATE TRIGGER not_erased AFTER INSERT ON conversations
  FOR EACH ROW EXECUTE FUNCTION refuse_erased_customer();
--> statement-breakpoint
CREATE TRIGGER not_erased AFTER INSERT ON operations
  FOR EACH ROW EXECUTE FUNCTION refuse_erased_customer();

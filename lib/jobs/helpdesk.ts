import { ALERT_RAISED } from "@/lib/audit/alerts";
import { REQUEUED } from "@/lib/helpdesk/assign";
import { HANDED_OFF } from "@/lib/helpdesk/handoff";
import { resolveIdleConversations } from "@/lib/helpdesk/idle";
import { MAIL_QUEUED } from "@/lib/helpdesk/mail";
import { tellOfAlert, tellOfHandoff, tellOfOperation, tellOfRequeue } from "@/lib/helpdesk/notify/notices";
import { mailGatheredReplies } from "@/lib/helpdesk/notify/replies";
import { deliverWebhook, WEBHOOK_DUE } from "@/lib/helpdesk/notify/webhook";
import { deliverMail, forgetOldNotices } from "@/lib/helpdesk/outbox";
import { OPERATION_CHANGED } from "@/lib/operations/transition";
import { onJob, type Task } from "./task";

export const helpdeskTasks: Task[] = [
  onJob(HANDED_OFF, tellOfHandoff),
  onJob(REQUEUED, tellOfRequeue),
  onJob(OPERATION_CHANGED, tellOfOperation),
  onJob(ALERT_RAISED, tellOfAlert),
  onJob(MAIL_QUEUED, deliverMail),
  onJob(WEBHOOK_DUE, async (services, webhook) => {
    const delivery = await deliverWebhook(services, webhook);
    if (delivery && !delivery.delivered) throw new Error(`A webhook was not delivered: ${delivery.answer}`);
  }),
  { name: "helpdesk.replies", when: "scheduled", cron: "* * * * *", run: mailGatheredReplies },
  { name: "helpdesk.idle", when: "scheduled", cron: "*/10 * * * *", run: resolveIdleConversations },
  { name: "helpdesk.forget", when: "scheduled", cron: "17 3 * * *", run: forgetOldNotices },
];

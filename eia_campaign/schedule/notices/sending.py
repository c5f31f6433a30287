"""Makes one try at sending one notice."""

import logging
from collections.abc import Callable
from email.utils import parseaddr
from functools import partial
from smtplib import SMTPAuthenticationError, SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused

from django.conf import settings
from django.core.mail import EmailMessage

from eia_campaign.hosting.addresses import site_link
from eia_campaign.schedule.notices import formats, webhook
from eia_campaign.schedule.notices.failures import Undelivered
from eia_campaign.schedule.notices.formats import Message
from eia_campaign.schedule.notices.models import Notice, Service

logger = logging.getLogger(__name__)

NO_MAIL = "This site cannot send mail, because its host has set no mail server."
BODIES = {Service.DISCORD: formats.discord, Service.SLACK: formats.slack, Service.JSON: formats.plain_json}


def can_mail() -> bool:
    return bool(settings.EMAIL_URL)


def prepare(notice: Notice) -> Callable[[], Undelivered | None]:
    """Makes the function that sends a notice and returns any failure.

    The function does not read the database, so another thread may run it.
    """
    channel = notice.channel
    message = Message(
        id=str(notice.uid),
        campaign_id=notice.campaign_id,
        campaign=notice.campaign.name if notice.campaign else "",
        subject=notice.subject,
        lines=notice.lines,
        awaited=notice.awaited,
        link=site_link(notice.path),
    )
    if channel.service == Service.MAIL:
        return partial(_try_to_send, lambda: _mail(channel.address, message, site_link(channel.consent_path)))
    return partial(_try_to_send, lambda: webhook.post(channel.address, BODIES[Service(channel.service)](message)))


def _try_to_send(send: Callable[[], None]) -> Undelivered | None:
    try:
        send()
    except Undelivered as failure:
        return failure
    except Exception:  # one notice must not stop the others
        logger.exception("A notice could not be sent.")
        return Undelivered("The site failed while sending it. Its host can read why in the server's log.")
    return None


def _mail(address: str, message: Message, stop_link: str) -> None:
    if not can_mail():
        raise Undelivered(NO_MAIL, final=True)
    _, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
    domain = sender.rpartition("@")[2]
    headers = {
        "Message-ID": f"<{message.id}@{domain}>",
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{stop_link}>",
    }
    footer = "" if message.link == stop_link else f"\n-- \nTo stop these notices: {stop_link}\n"
    try:
        EmailMessage(message.headline, f"{formats.mail_body(message)}\n{footer}", to=[address], headers=headers).send()
    except SMTPRecipientsRefused as refusal:
        code = min(code for code, _ in refusal.recipients.values())
        raise Undelivered(f"The mail server refused this address ({code}).", final=code >= 500) from None
    except SMTPDataError as refusal:
        code = refusal.smtp_code
        raise Undelivered(f"The mail server refused the message ({code}).", final=code >= 500) from None
    except (SMTPAuthenticationError, SMTPSenderRefused):
        raise Undelivered("The mail server does not accept mail from this site. Tell the site's host.") from None
    except OSError:
        raise Undelivered("The mail server did not answer.") from None

//! Calls the people who are needed and not looking, through a chat service's webhook. Names stay text there.

use serde::Serialize;

use super::Table;
use crate::protocol::{ONLOOKER, Refusal, Reply, Webhook, WebhookForm};

const LONGEST_URL: usize = 2000;
/// Discord refuses a message of more than 2,000 characters, and escaping can double one.
const LONGEST_TEXT: usize = 900;

/// JSON for a front end to send.
#[derive(Clone, Debug)]
pub struct Post {
    pub url: String,
    pub body: String,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body {
    Discord { content: String, allowed_mentions: Mentions, flags: u32 },
    Slack { text: String, mrkdwn: bool, unfurl_links: bool },
}

/// The sorts of mention that call somebody: none.
#[derive(Serialize)]
struct Mentions {
    parse: [&'static str; 0],
}

/// Discord shows no preview of a link.
const SUPPRESS_EMBEDS: u32 = 1 << 2;

pub fn checked_webhook(webhook: Webhook) -> Reply<Webhook> {
    let url = webhook.url.trim();
    let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://")).unwrap_or_default();
    if rest.is_empty() || url.len() > LONGEST_URL || !url.chars().all(|c| c.is_ascii_graphic()) {
        return Err(Refusal::unfit("A webhook's address starts with https:// and has no spaces. Copy it whole."));
    }
    Ok(Webhook { url: url.to_owned(), ..webhook })
}

impl Table {
    /// A message for those who are needed, not looking and not yet called, and when to ask again.
    /// It goes only by what everybody knows, so it gives no card away.
    pub fn call(&mut self, now: u64) -> (Option<Post>, Option<u64>) {
        let Some(webhook) = self.record.webhook.clone() else { return (None, None) };
        let (waiting, proposal) = (self.waiting(ONLOOKER, now), self.proposal(ONLOOKER));
        let voters = proposal.map(|proposal| proposal.awaited).unwrap_or_default();
        let awaited = self.needed();
        let is_needed = |seat: &usize| awaited.contains(seat) || voters.contains(seat);
        let needed: Vec<usize> = self.session.people().filter(is_needed).collect();
        let uncalled = needed.iter().copied().filter(|&seat| !self.record.seats[seat - 1].called);
        let (looking, away): (Vec<usize>, Vec<usize>) = uncalled.partition(|&seat| self.is_looking(seat, now));
        let mut has_changed = false;
        for (seat, kept) in (1..).zip(&mut self.record.seats) {
            let called = needed.contains(&seat) && !looking.contains(&seat);
            has_changed |= std::mem::replace(&mut kept.called, called) != called;
        }
        if has_changed {
            // At worst somebody is called again after a restart.
            let _ = self.record.write(&*self.storage);
        }
        let post = (!away.is_empty()).then(|| {
            let names: Vec<String> = away.iter().map(|&seat| self.name_of(seat)).collect();
            let asked = if away.iter().any(|seat| awaited.contains(seat)) {
                &waiting.text
            } else {
                "The table is asked to go back"
            };
            post(&webhook, &format!("{}: you are needed in {}. {asked}", names.join(", "), self.record.title))
        });
        (post, looking.iter().map(|&seat| self.looking[seat].1).min())
    }

    /// A first message, by which the host sees whether the webhook works.
    pub fn greeting(&self) -> Option<Post> {
        let text = format!("The players of {} will be called here when they are needed.", self.record.title);
        Some(post(self.record.webhook.as_ref()?, &text))
    }
}

fn post(webhook: &Webhook, text: &str) -> Post {
    let text = text.chars().take(LONGEST_TEXT);
    let body = match webhook.form {
        WebhookForm::Discord => {
            let is_markup = |c: char| "\\*_~`|<>[]#@-:".contains(c);
            let content = text.flat_map(|c| is_markup(c).then_some('\\').into_iter().chain([c])).collect();
            Body::Discord { content, allowed_mentions: Mentions { parse: [] }, flags: SUPPRESS_EMBEDS }
        }
        WebhookForm::Slack => {
            let text = text.collect::<String>().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            Body::Slack { text, mrkdwn: false, unfurl_links: false }
        }
    };
    Post { url: webhook.url.clone(), body: serde_json::to_string(&body).unwrap_or_default() }
}

//! The answer to `why`, for a terminal.

use super::paint::Paint;
use crate::game::Finding;

pub fn text(answer: Result<Vec<Finding>, String>, paint: &Paint) -> String {
    let findings = match answer {
        Ok(findings) => findings,
        Err(advice) => return paint.wrap("", &advice),
    };
    let mut text = String::new();
    for Finding { summary, reasons, .. } in findings {
        text += &paint.wrap("", &summary);
        for reason in reasons {
            text += &paint.wrap("  - ", &reason.text);
            if !reason.detail.is_empty() {
                text += &paint.faint(&paint.wrap("      ", &reason.detail));
            }
            let place = format!("{}, at {}:{}", reason.package, reason.file, reason.line);
            text += &paint.faint(&paint.wrap("      ", &place));
        }
    }
    text
}

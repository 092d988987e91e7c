// The form of one ability: when, whose, on what condition, at what cost, and what happens.

import {
  type Ability,
  VERBS,
  acts,
  changedKeys,
  hasAbility,
  keysOf,
  momentText,
  momentsFor,
  readAbility,
} from "./abilities";
import type { Editing } from "./editing";
import { Row } from "./inputs";
import { PhraseLines, PhraseMenu } from "./lines";
import { type Said, offered, said } from "./phrases";

export function AbilityForm({ editing, kind }: { editing: Editing; kind: string }) {
  const { schema, table, style } = editing;
  const ability = readAbility(schema, table, kind, style);
  const { when, whose } = ability;
  const change = (part: Partial<Ability>) => {
    const next = { ...ability, ...part };
    const keys = changedKeys(keysOf(ability, style), keysOf(next, style));
    editing.set(
      keys.filter(([key, value]) => value !== null || key in table),
      next.effects,
    );
  };
  const choose = (next: Said) => {
    const isBare = acts(next) && ability.effects.length === 0 && schema.effects.length > 0;
    const usual = style === "common" ? "" : "yours";
    const isSame = next.phrase === when?.phrase;
    change({
      when: next,
      whose: isSame ? whose : next.phrase.yours ? whose || usual : "",
      effects: isBare ? [said(schema, schema.effects[0])] : ability.effects,
    });
  };
  const moments = (
    <PhraseMenu
      schema={schema}
      label="When"
      phrases={momentsFor(schema, kind, style)}
      chosen={when}
      empty={
        hasAbility(table)
          ? `As written: ${VERBS.flatMap((verb) => table[verb] ?? []).join(", ")}`
          : "+ Give it an ability"
      }
      text={(phrase) => momentText(phrase, whose || (style === "common" || phrase === when?.phrase ? "" : "yours"))}
      onChoose={choose}
    />
  );
  if (!hasAbility(table)) return <Row label="Ability">{moments}</Row>;
  const lines = { schema };
  const remove = () =>
    editing.set(
      Object.keys({ ...keysOf(ability, style), ...Object.fromEntries(VERBS.map((verb) => [verb, null])) })
        .filter((key) => key in table)
        .map((key) => [key, null]),
    );
  return (
    <>
      <Row label="When">
        <div class="line">
          {moments}
          {editing.kind && (
            <button class="quiet" aria-label="Remove this ability" onClick={remove}>
              ✕
            </button>
          )}
        </div>
      </Row>
      {when?.phrase.yours && (style !== "common" || editing.kind) && (
        <Row label="Whose">
          <select aria-label="Whose" value={whose} onChange={(event) => change({ whose: event.currentTarget.value })}>
            {(style === "common" || !whose) && (
              <option value="">{ability.conditions.length > 0 ? "As its conditions say" : "Every player's"}</option>
            )}
            <option value="yours">{style === "common" ? "Only its holder's" : "Yours"}</option>
            <option value="others">Another player's</option>
            {(style !== "common" || whose === "anyone") && <option value="anyone">Anyone's</option>}
          </select>
        </Row>
      )}
      {(style !== "common" || acts(when) || ability.conditions.length > 0) && (
        <Row label="Only if you">
          <PhraseLines
            {...lines}
            noun="condition"
            phrases={offered(schema.conditions, kind)}
            parts={ability.conditions}
            onChange={(conditions) => change({ conditions })}
          />
        </Row>
      )}
      {acts(when) && !["modify", "forbid", "ignore"].some((verb) => verb in table) && (
        <>
          {(style !== "common" || ability.costs.length > 0) && (
            <Row label="At what cost">
              <PhraseLines
                {...lines}
                noun="cost"
                phrases={offered(schema.costs, kind)}
                parts={ability.costs}
                onChange={(costs) =>
                  change({
                    costs,
                    optional:
                      ability.optional || (style !== "played" && "on" in table && costs.length > ability.costs.length),
                  })
                }
              />
            </Row>
          )}
          <Row label="What happens">
            <PhraseLines
              {...lines}
              noun="effect"
              phrases={offered(schema.effects, kind)}
              parts={ability.effects}
              onChange={(effects) => change({ effects })}
            />
          </Row>
          {(style === "own" || style === "named") && (
            <Row label="How often">
              <div class="line">
                <select
                  aria-label="How often"
                  value={ability.limit ? schema.limits.indexOf(ability.limit) : -1}
                  onChange={(event) => change({ limit: schema.limits[Number(event.currentTarget.value)] ?? null })}
                >
                  <option value={-1}>{"once_per" in table && !ability.limit ? "As written" : "Every time"}</option>
                  {schema.limits.map((limit, at) => (
                    <option value={at}>Only {limit.text}</option>
                  ))}
                </select>
                {"on" in table && (
                  <label>
                    <input
                      type="checkbox"
                      checked={ability.optional}
                      onChange={(event) => change({ optional: event.currentTarget.checked })}
                    />{" "}
                    Its owner may decline
                  </label>
                )}
              </div>
            </Row>
          )}
        </>
      )}
    </>
  );
}

// The log of what this seat has heard, and the chat.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Player } from "../shared/Icons";
import { seatName } from "../shared/seats";
import { freshId, useStored } from "../shared/stored";
import { Line } from "./Prose";
import { useTable } from "./context";
import type { Seat } from "./seat";

/** Older lines than these are drawn only on request. */
const RECENT = 250;

export function useUnread(seat: Seat, game: string) {
  const [read, setRead] = useStored(`read.${game}.${seat.state?.seat}`, 0);
  const count = seat.chat.slice(read).filter((message) => message.seat !== seat.state?.seat).length;
  return { count, clear: () => setRead(seat.chat.length) };
}

/** @param heard How much of the log to show, while a finished game is stepped through. */
export function Talk({ heard, unread }: { heard?: number; unread: ReturnType<typeof useUnread> }) {
  const [isChat, setChat] = useState(false);
  useEffect(() => void (isChat && unread.count > 0 && unread.clear()));
  return (
    <section id="talk">
      <div class="tabs" data-repeats>
        <button type="button" aria-pressed={!isChat} onClick={() => setChat(false)}>
          Log
        </button>
        <button type="button" id="open-chat" aria-pressed={isChat} onClick={() => setChat(true)}>
          Chat {unread.count > 0 && <b class="badge">{unread.count}</b>}
        </button>
      </div>
      {isChat ? <Chat /> : <Log heard={heard} />}
    </section>
  );
}

function Log({ heard }: { heard?: number }) {
  const { seat, state } = useTable();
  const [most, setMost] = useState(RECENT);
  const [end, since, doomed] = [heard ?? seat.log.length, state.log.since, state.proposal?.from ?? Infinity];
  const start = Math.max(0, end - most);
  const lines = useMemo(
    () =>
      seat.log.slice(start, end).flatMap(({ parts, mine, table, staged }, offset) => {
        const index = start + offset;
        const style = [mine && "mine", table && "aside", staged && "staged", index >= doomed && "doomed"];
        const line = <Line key={index} parts={parts} class={style.filter(Boolean).join(" ")} />;
        const rule = (
          <h3 key="since" class="since">
            Since your last decision
          </h3>
        );
        return index === since && since > 0 && !state.end ? [rule, line] : [line];
      }),
    [start, end, since, doomed, state.edition],
  );
  return (
    <Following id="log" label="Log" count={end}>
      {start > 0 && (
        <button type="button" class="quiet" onClick={() => setMost(Infinity)}>
          Show earlier lines
        </button>
      )}
      {lines}
    </Following>
  );
}

function Chat() {
  const { seat, state } = useTable();
  const [text, setText] = useState("");
  const [to, setTo] = useState(0);
  const say = async (event: Event) => {
    event.preventDefault();
    if (text.trim() && (await seat.act({ do: "say", text, to: to || undefined, request: freshId() }))) setText("");
  };
  const name = (who: number) => state.seats[who - 1]?.name ?? seatName(who);
  return (
    <>
      <Following id="chat" label="Chat" count={seat.chat.length}>
        {seat.chat.length === 0 && <small>Nobody has said anything yet.</small>}
        {seat.chat.map((message) => (
          <p class={message.to ? "private" : undefined} title={new Date(message.time).toLocaleString()}>
            <Player seat={message.seat} name={name(message.seat)} />
            {message.to && <small> to {message.to === state.seat ? "you" : name(message.to)} alone</small>}{" "}
            <bdi>{message.text}</bdi>
          </p>
        ))}
      </Following>
      {state.seat > 0 && (
        <form class="say" onSubmit={say}>
          <select aria-label="Who reads it" value={to} onChange={(event) => setTo(Number(event.currentTarget.value))}>
            <option value={0}>All</option>
            {state.seats.map(
              ({ player }, index) =>
                player === "human" && index + 1 !== state.seat && <option value={index + 1}>{name(index + 1)}</option>,
            )}
          </select>
          <input
            aria-label="Your message"
            placeholder={to ? "Say it in private" : "Say something"}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button>Send</button>
        </form>
      )}
    </>
  );
}

/** A list that keeps to its end. Once it has been scrolled back, it says how much is new. */
function Following(props: { id: string; label: string; count: number; children: ComponentChildren }) {
  const list = useRef<HTMLDivElement>(null);
  const [leftAt, setLeftAt] = useState<number | undefined>(undefined);
  const toEnd = () => list.current?.scrollTo(0, list.current.scrollHeight);
  useLayoutEffect(() => {
    if (leftAt !== undefined || !list.current) return;
    const observer = new ResizeObserver(toEnd);
    observer.observe(list.current);
    toEnd();
    return () => observer.disconnect();
  }, [props.count, leftAt]);
  const scrolled = ({ currentTarget: { scrollHeight, scrollTop, clientHeight } }: { currentTarget: Element }) =>
    setLeftAt(scrollHeight - scrollTop - clientHeight < 40 ? undefined : (leftAt ?? props.count));
  return (
    <div class="following">
      <div
        id={props.id}
        class="scrolls"
        role="log"
        aria-label={props.label}
        tabIndex={0}
        ref={list}
        onScroll={scrolled}
      >
        {props.children}
      </div>
      {leftAt !== undefined && (
        <button type="button" class="newer" onClick={toEnd}>
          {props.count > leftAt ? `${props.count - leftAt} new` : "To the end"} ↓
        </button>
      )}
    </div>
  );
}

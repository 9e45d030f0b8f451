// Those who have joined, with a button to remove each.

import { find, keyedList, onClick, setText, stamp } from './dom.js';

/** @typedef {import('./operator-protocol.js').Member} Member */
/** @typedef {import('./operator-protocol.js').Panel} Panel */
/** @typedef {import('./operator-protocol.js').Send} Send */

/**
 * A game's part of a row. What it returns shows a member, and says what they play, if anything.
 * @template Room
 * @typedef {(row: HTMLElement, id: number, send: Send) => (member: Member, room: Room) => string | null} Role
 */

/** @param {Panel} panel */
function describeUnlisted({ member_count: count, members }) {
  if (count === 0) return 'Nobody has joined yet.';
  return count > members.length ? `And ${count - members.length} more.` : '';
}

/**
 * @template Room
 * @param {number} id
 * @param {Send} send
 * @param {Role<Room>} createRole
 */
function createRow(id, send, createRole) {
  const element = stamp('#member-template');
  const kick = onClick('.kick', () => send({ type: 'kick', member: id }), element);
  const showRole = createRole(element, id, send);

  /** @param {{ member: Member, room: Room }} item */
  function show({ member, room }) {
    const place = showRole(member, room) ?? 'In the queue';

    setText('.name', member.name, element);
    setText('.status', member.away ? `${place} · away` : place, element);
    kick.setAttribute('aria-label', `Kick ${member.name}`);
  }

  return { element, show };
}

/**
 * @template Room
 * @param {Send} send
 * @param {Role<Room>} createRole
 * @returns {import('./operator-protocol.js').View<Room>}
 */
export function createMembersView(send, createRole) {
  const showMembers = keyedList(
    find('#members', HTMLElement),
    (/** @type {{ member: Member, room: Room }} */ { member }) => member.id,
    ({ member }) => createRow(member.id, send, createRole),
  );

  return (room, panel) => {
    showMembers(panel.members.map((member) => ({ member, room })));
    setText('#headcount', `${panel.member_count} joined · ${panel.clients} connected`);
    setText('#members-note', describeUnlisted(panel));
  };
}

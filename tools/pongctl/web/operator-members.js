// Those who have joined, with buttons to seat or remove each.

import { find, keyedList, onClick, setText, stamp } from './operator-dom.js';
import { SIDE_NAMES } from './operator-match.js';

/** @typedef {import('./operator-protocol.js').Member} Member */
/** @typedef {import('./operator-protocol.js').Panel} Panel */
/** @typedef {import('./operator-protocol.js').Send} Send */

/** @param {Member} member */
function sideHeld({ status, side }) {
  return status === 'queued' ? null : side;
}

/** @param {Member} member */
function describeStatus(member) {
  const side = sideHeld(member);
  const role = member.status === 'team' ? 'Team' : 'Playing';
  const place = side === null ? 'In the queue' : `${role} ${SIDE_NAMES[side]}`;

  return member.away ? `${place} · away` : place;
}

/** @param {Panel} panel */
function describeUnlisted({ member_count: count, members }) {
  if (count === 0) return 'Nobody has joined yet.';
  return count > members.length ? `And ${count - members.length} more.` : '';
}

/**
 * @param {number} id
 * @param {Send} send
 */
function createRow(id, send) {
  const element = stamp('#member-template');
  const kick = onClick('.kick', () => send({ type: 'kick', member: id }), element);
  const seats = SIDE_NAMES.map((_, side) =>
    onClick(`.seat[data-side="${side}"]`, () => send({ type: 'seat', side, member: id }), element),
  );

  /** @param {Member} member */
  function show(member) {
    element.dataset.side = String(sideHeld(member) ?? '');
    setText('.name', member.name, element);
    setText('.status', describeStatus(member), element);
    kick.setAttribute('aria-label', `Kick ${member.name}`);
    seats.forEach((seat, side) => {
      seat.hidden = member.status === 'team';
      seat.disabled = side === sideHeld(member);
      seat.setAttribute('aria-label', `Seat ${member.name} ${SIDE_NAMES[side]}`);
    });
  }

  return { element, show };
}

/**
 * @param {Send} send
 * @returns {import('./operator-protocol.js').View}
 */
export function createMembersView(send) {
  const showMembers = keyedList(
    find('#members', HTMLElement),
    (/** @type {Member} */ member) => member.id,
    (member) => createRow(member.id, send),
  );

  return (_room, panel) => {
    showMembers(panel.members);
    setText('#headcount', `${panel.member_count} joined · ${panel.clients} connected`);
    setText('#members-note', describeUnlisted(panel));
  };
}

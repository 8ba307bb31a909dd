// Draws a trace. Text from the trace only ever becomes a text node or an attribute's value.
'use strict';
const ROW_HEIGHT = 28;
const PHONE_WIDTH = 218;
const MAX_LISTED = 400;
const trace = JSON.parse(document.getElementById('trace').textContent);
const byId = id => document.getElementById(id);

function make(tag, style, ...children) {
  const element = document.createElement(tag);
  element.className = style;
  element.append(...children.filter(child => child != null));
  return element;
}

function shape(tag, attributes) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}

const count = (number, noun) => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;

// ---- The lines of the file become entries: calls and notes, each with its screens and logs.

const devices = new Map();
const entries = [];

function deviceOf(line) {
  if (!devices.has(line.device)) {
    devices.set(line.device, { name: '?', simulator: '?', screens: new Map(), entries: [], logs: [] });
  }
  return devices.get(line.device);
}

function addScreen(device, line) {
  const before = device.screens.get(line.id - 1);
  // A screen that builds on a damaged line cannot be drawn.
  if (before || line.parts.every(part => part.element)) {
    const elements = line.parts.flatMap(part =>
      part.element ? [part.element] : before.elements.slice(part.from ?? 0, (part.from ?? 0) + part.count));
    device.screens.set(line.id, { ...line, elements });
  }
}

function titleOf(call) {
  const words = Object.entries(call.arguments ?? {}).map(([name, value]) => {
    if (name === 'selector') return value;
    if (name === 'options' || value === false || (Array.isArray(value) && !value.length)) return '';
    return `${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`;
  });
  return [call.name, ...words].filter(Boolean).join(' ').slice(0, 300);
}

function badgesOf(entry) {
  if (entry.type === 'note') return entry.kind === 'info' ? [] : [[entry.kind, 'bad']];
  return [
    entry.attempts.some(attempt => attempt.outcome === 'lost') && ['lost reply', 'doubt'],
    entry.restarts.length > 0 && ['restart', 'doubt'],
    entry.warnings.length > 0 && ['warning', 'doubt'],
    entry.dispatched === 'unknown' && ['unknown', 'bad'],
    entry.error && entry.dispatched !== 'unknown' && ['failed', 'bad'],
  ].filter(Boolean);
}

function addEntry(device, line) {
  const entry = {
    attempts: [], restarts: [], warnings: [], evidence: [], source: [], screens: [], strokes: [],
    ...line, on: device, runnerLog: [], appLog: [],
  };
  entry.screens = entry.screens.map(id => device.screens.get(id)).filter(Boolean);
  entry.title ??= titleOf(entry);
  entry.badges = badgesOf(entry);
  entry.level = ['bad', 'doubt'].find(level => entry.badges.some(badge => badge[1] === level)) ?? '';
  entry.words = [entry.title, entry.step, entry.text, entry.error?.message, entry.element?.label,
    ...entry.source, ...entry.badges.map(badge => badge[0])].join(' ').toLowerCase();
  device.entries.push(entry);
  entries.push(entry);
}

/** The last of these entries that began by that time, or else the first. */
function entryAt(list, time) {
  let low = 0;
  for (let high = list.length - 1; low < high;) {
    const middle = Math.ceil((low + high) / 2);
    if (list[middle].at <= time) low = middle; else high = middle - 1;
  }
  return list[low];
}

/** A runner's line goes to the call whose command it names, or else follows the line before it. */
function shareOutLogs(device) {
  const calls = device.entries.filter(entry => entry.type === 'call').sort((a, b) => a.at - b.at);
  const senders = new Map(calls.flatMap(call => call.attempts.map(one => [one.commandId, call])));
  const sender = text => senders.get(/commandId=(\S+)/.exec(text)?.[1]);
  for (const log of calls.length ? device.logs : []) {
    if (log.of === 'app') {
      log.lines.forEach(text => entryAt(calls, log.at).appLog.push(text));
      continue;
    }
    let owner = log.lines.map(sender).find(Boolean) ?? entryAt(calls, log.at);
    for (const text of log.lines) {
      owner = sender(text) ?? owner;
      owner.runnerLog.push(text);
    }
  }
}

/** Gives each entry of one simulator the screen that it met, and what was seen after it. */
function linkScreens(list) {
  let seen = null;
  let actionsSince = 0;
  let lastAction = null;
  for (const entry of list) {
    if (entry.screens.length) [seen, actionsSince] = [entry.screens.at(-1), 0];
    Object.assign(entry, { screen: seen, actionsSince, lastAction });
    if (entry.mutating && entry.dispatched !== 'no') [actionsSince, lastAction] = [actionsSince + 1, entry];
  }
  let next = null;
  let picture = null;
  for (const entry of [...list].reverse()) {
    Object.assign(entry, { after: next, picture: entry.screenshot ? entry : picture });
    if (entry.mutating && entry.dispatched !== 'no') {
      // A call that scrolls changes the screen between its own looks.
      [next, picture] = [entry.screens.at(entry.strokes.length > 1 ? 0 : -1), null];
    } else {
      next ??= entry.screens.at(-1);
      picture = entry.picture;
    }
  }
}

// The app's log and its crashes may have been asked for more than once.
const known = new Set();
for (const line of trace.lines) {
  if (line.of === 'app' || line.kind === 'crash') {
    const identity = JSON.stringify(line);
    if (known.has(identity)) continue;
    known.add(identity);
  }
  const device = deviceOf(line);
  if (line.type === 'device') Object.assign(device, { name: line.name, simulator: line.simulator });
  else if (line.type === 'screen') addScreen(device, line);
  else if (line.type === 'log') device.logs.push(line);
  else addEntry(device, line);
}
entries.sort((a, b) => a.at - b.at).forEach((entry, index) => { entry.number = index + 1; });
devices.forEach(shareOutLogs);
const simulators = new Map([...devices.values()].map(device => [device.simulator, device.name]));
simulators.forEach((name, id) => linkScreens(entries.filter(entry => entry.on.simulator === id)));

// ---- The screen

const FRONT = { NavigationBar: 1, TabBar: 1, Toolbar: 1, Keyboard: 1000, Alert: 2000, Sheet: 2000, Dialog: 2000 };
const CONTAINER = /^(Application|Window|Other|Table|CollectionView|ScrollView|WebView|Keyboard|Alert|Sheet|Dialog|Cell|Picker|.*Bar)$/;

function describe(element) {
  return [element.type, element.label && `"${element.label}"`, element.id && `id=${element.id}`,
    element.value && `value="${element.value}"`, element.disabled && 'disabled',
    element.focused && 'focused', element.selected && 'selected'].filter(Boolean).join(' ');
}

const tells = element => element.label || element.id || element.value;

function textOf(element, hasChildren, ancestors) {
  if (CONTAINER.test(element.type) && hasChildren) return '';
  if (ancestors.some(above => above.text && above.element.label === element.label)) return '';
  if (/Field|TextView/.test(element.type)) return element.value ?? element.placeholder ?? element.label ?? '';
  if (element.type === 'Switch') return `${element.value === '1' ? 'on' : 'off'} ${element.label ?? ''}`;
  return [...new Set([element.label, element.value])].filter(Boolean).join(': ');
}

function drawScreen(screen, { target, strokes = [], added = new Set() }) {
  const root = screen?.elements.find(element => element.type === 'Application')?.frame;
  const [width, height] = root?.[2] > 0 && root[3] > 0 ? root.slice(2) : [402, 874];
  const display = make('div', 'display');
  Object.assign(display.style, { width: `${width}px`, height: `${height}px`, transform: `scale(${PHONE_WIDTH / width})` });
  const ancestors = [];
  let bars = 0;
  screen?.elements.forEach((element, index) => {
    const depth = element.depth ?? 0;
    while (ancestors.length && ancestors.at(-1).depth >= depth) ancestors.pop();
    const text = textOf(element, screen.elements[index + 1]?.depth > depth, ancestors);
    // A further navigation bar belongs to a screen that is presented over the ones before it.
    const parent = ancestors.at(-1);
    if (element.type === 'NavigationBar' && bars++ > 0 && parent) {
      parent.layer = bars * 10;
      Object.assign(parent.box.style, { zIndex: parent.layer, background: '#fff' });
    }
    const inherited = parent?.layer ?? 0;
    const layer = Math.max(inherited, inherited - inherited % 10 + (FRONT[element.type] || 0));
    const box = make('div', ['disabled', 'selected'].filter(state => element[state]).join(' '), text);
    ancestors.push({ element, depth, text, layer, box });
    box.classList.toggle('new', added.has(element));
    box.dataset.type = element.type;
    box.title = describe(element);
    const [left, top, wide, high] = element.frame.map(length => `${length}px`);
    Object.assign(box.style, { left, top, width: wide, height: high, zIndex: layer });
    display.append(box);
  });
  const marks = shape('svg', { width, height });
  if (target) {
    const [x, y, wide, high] = target.frame;
    marks.append(shape('rect', { class: 'target', x, y, width: wide, height: high }));
  }
  for (const [x1, y1, x2 = x1, y2 = y1] of strokes) {
    marks.append(shape('line', { class: 'touch', x1, y1, x2, y2 }), shape('circle', { class: 'touch', cx: x1, cy: y1, r: 11 }));
  }
  display.append(marks);
  const phone = make('div', 'phone', display);
  phone.style.height = `${Math.min(2000, height * PHONE_WIDTH / width)}px`;
  phone.setAttribute('role', 'img');
  phone.setAttribute('aria-label', 'The screen, drawn from its elements');
  return phone;
}

/** The elements of one list that the other lacks, wherever they are on the screen. */
function missingFrom(others, elements) {
  const left = new Map();
  others.forEach(element => left.set(describe(element), (left.get(describe(element)) ?? 0) + 1));
  return elements.filter(element => {
    const spare = left.get(describe(element)) ?? 0;
    left.set(describe(element), spare - 1);
    return spare <= 0 && tells(element) && element.type !== 'Key';
  });
}

function changes(before, after, added) {
  const lines = (elements, sign, style) => [
    ...elements.slice(0, 12).map(element => make('p', style, `${sign} ${describe(element)}`)),
    elements.length > 12 ? make('p', 'dim', `and ${elements.length - 12} more`) : null];
  const removed = missingFrom(after.elements, before.elements);
  const nothing = before === after ? 'Nothing changed.' : 'Elements only moved.';
  return make('div', 'changes', make('h3', '', 'What changed'), ...lines(added, '+', 'added'),
    ...lines(removed, '−', 'removed'), added.length + removed.length ? null : make('p', '', nothing));
}

function screensOf(entry) {
  const panel = (title, ...content) => make('div', '', make('h3', '', title), ...content);
  const panels = [];
  const { screen, after, picture } = entry;
  if (screen || entry.strokes.length) {
    const age = entry.actionsSince ? `Last seen ${count(entry.actionsSince, 'action')} ago` : 'Screen';
    const cut = screen?.truncated ? ' (incomplete)' : screen?.systemSurface ? ` (system ${screen.systemSurface})` : '';
    panels.push(panel(screen ? age + cut : 'No snapshot yet', drawScreen(screen, { target: entry.element, strokes: entry.strokes })));
  }
  const added = screen && after ? missingFrom(screen.elements, after.elements) : [];
  if (after && entry.mutating) panels.push(panel('Seen next', drawScreen(after, { added: new Set(added) })));
  if (picture) {
    const image = make('img', '');
    Object.assign(image, { src: `data:image/png;base64,${picture.screenshot}`, alt: 'The screenshot' });
    panels.push(panel(picture === entry ? 'Screenshot' : `Screenshot, from ${picture.number}`, image));
  }
  if (screen && after && entry.mutating) panels.push(changes(screen, after, added));
  return make('div', 'screens', ...panels);
}

// ---- The chosen entry

function causesOf(entry) {
  const cause = (style, text, ...more) => make('div', `cause ${style}`, make('p', '', text), ...more);
  const causes = [];
  if (entry.type === 'note') causes.push(cause(entry.level || 'plain', entry.text));
  if (entry.error) {
    const { message, row, code } = entry.error;
    causes.push(cause('bad', message, make('p', 'dim', `${code}, contract row ${row}. ${trace.rows[row] ?? ''}`)));
  }
  entry.restarts.forEach(reason => causes.push(cause('doubt', `The runner was restarted during this call (${reason}).`)));
  if (entry.runnerLog.some(text => text.includes('** TEST EXECUTE FAILED **'))) {
    causes.push(cause('doubt', 'The runner\'s process ended: its log has "TEST EXECUTE FAILED".'));
  }
  [...entry.evidence, ...entry.warnings].forEach(text => causes.push(cause('doubt', text)));
  if (entry.level === 'bad' && entry.lastAction && !entry.mutating) {
    causes.push(make('p', '', `The last action was ${entry.lastAction.number}: ${entry.lastAction.title}`));
  }
  return causes;
}

function attemptsOf(entry) {
  const row = (tag, cells, style = '') => make('tr', '', ...cells.map(cell => make(tag, style, cell)));
  return make('table', '', row('th', ['Command', 'Route', 'Outcome', 'Time', 'Error']),
    ...entry.attempts.map(one => row('td',
      [one.command, one.route, one.outcome, `${one.millis} ms`, one.error ?? ''], one.outcome === 'replied' ? '' : 'doubt')));
}

function folded(title, open, content) {
  return Object.assign(make('details', '', make('summary', '', title), content), { open });
}

function listing(title, lines, open) {
  if (!lines.length) return null;
  const shown = lines.slice(-MAX_LISTED).map(text => make('div', /FAILED|error|fatal|crash/i.test(text) ? 'bad' : '', text));
  const cut = lines.length > MAX_LISTED ? `, the last ${MAX_LISTED} shown` : '';
  return folded(`${title} (${count(lines.length, 'line')}${cut})`, open, make('div', 'log', ...shown));
}

function showDetails(entry) {
  const facts = [
    entry.dispatched && `dispatched: ${entry.dispatched}`, entry.replayed && 'the stored result of its key',
    entry.millis != null && `${entry.millis} ms`, entry.on.name, entry.app,
    new Date(entry.at).toISOString().replace('T', ' ').replace('Z', ' UTC')];
  const tree = entry.screen?.elements.filter(tells).map(one => ' '.repeat(Math.min(one.depth ?? 0, 30)) + describe(one));
  const eventful = entry.attempts.some(attempt => attempt.outcome !== 'replied');
  byId('details').replaceChildren(make('div', '',
    make('h2', '', `${entry.number}. ${entry.title}`),
    make('p', 'dim', facts.filter(Boolean).join(' · ')),
    entry.step ? make('p', '', `Step: ${entry.step}`) : null,
    ...entry.source.map(line => make('div', 'log', `at ${line}`)),
    entry.element ? make('p', '', `Reached ${describe(entry.element)}`) : null,
    ...causesOf(entry),
    screensOf(entry),
    entry.attempts.length ? folded(`Attempts (${entry.attempts.length})`, eventful, attemptsOf(entry)) : null,
    listing('App log', entry.appLog.length || entry.kind !== 'crash' ? entry.appLog : entry.lastAction?.appLog ?? [], true),
    listing('Runner log', entry.runnerLog, entry.level !== ''),
    listing('Elements', tree ?? [], false)));
  byId('details').scrollTop = 0;
}

// ---- The timeline. Only the rows in view exist, so its length does not matter.

const timeline = byId('timeline');
let listed = entries;
let chosen = null;

function drawRows() {
  const first = Math.max(0, Math.floor(timeline.scrollTop / ROW_HEIGHT) - 5);
  const rows = listed.slice(first, first + Math.ceil(timeline.clientHeight / ROW_HEIGHT) + 10).map((entry, offset) => {
    const title = entry.step ? `${entry.step} · ${entry.name}` : entry.title;
    const row = make('div', `row ${entry.level} ${entry.mutating ? 'mutating' : ''}`,
      make('span', 'number dim', entry.number), make('span', 'title', title),
      ...entry.badges.map(([text, level]) => make('span', `badge ${level}`, text)),
      simulators.size > 1 ? make('span', 'dim', entry.on.name.slice(-16)) : null,
      entry.millis == null ? null : make('span', 'dim', `${entry.millis} ms`));
    Object.assign(row, { id: `row-${entry.number}`, title, onclick: () => choose(entry) });
    row.style.top = `${(first + offset) * ROW_HEIGHT}px`;
    row.setAttribute('role', 'option');
    row.setAttribute('aria-selected', entry === chosen);
    row.setAttribute('aria-posinset', first + offset + 1);
    row.setAttribute('aria-setsize', listed.length);
    return row;
  });
  byId('rows').replaceChildren(...rows);
}

function choose(entry) {
  if (!entry) return;
  chosen = entry;
  const top = listed.indexOf(entry) * ROW_HEIGHT;
  timeline.scrollTop = Math.min(top, Math.max(timeline.scrollTop, top + ROW_HEIGHT - timeline.clientHeight));
  timeline.setAttribute('aria-activedescendant', `row-${entry.number}`);
  drawRows();
  showDetails(entry);
}

function filter() {
  const wanted = byId('search').value.trim().toLowerCase();
  listed = entries.filter(entry => entry.words.includes(wanted) && (entry.level || !byId('problems').checked));
  byId('rows').style.height = `${listed.length * ROW_HEIGHT}px`;
  drawRows();
  if (chosen) choose(listed.includes(chosen) ? chosen : listed[0]);
}

function entryFor(key) {
  const at = listed.indexOf(chosen);
  const page = Math.floor(timeline.clientHeight / ROW_HEIGHT);
  const moves = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
  if (key in moves) return listed[Math.max(0, Math.min(listed.length - 1, at + moves[key]))];
  if (key.toLowerCase() === 'n') return listed.slice(at + 1).find(entry => entry.level);
  return key.toLowerCase() === 'p' ? listed.slice(0, at).findLast(entry => entry.level) : null;
}

document.addEventListener('keydown', event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === byId('search')) {
    if (event.key === 'Enter' || event.key === 'ArrowDown') timeline.focus();
  } else if (event.key === '/') {
    event.preventDefault();
    byId('search').focus();
  } else if (event.key.length === 1 || !byId('details').contains(event.target)) {
    // In the details, the arrow keys scroll.
    const entry = entryFor(event.key);
    if (entry) event.preventDefault();
    choose(entry);
  }
});
timeline.addEventListener('scroll', drawRows);
window.addEventListener('resize', drawRows);
byId('search').addEventListener('input', filter);
byId('problems').addEventListener('change', filter);

const having = badge => entries.filter(entry => entry.badges.some(([text]) => text === badge)).length;
byId('summary').append(
  [count(entries.filter(entry => entry.type === 'call').length, 'call'), ...new Set(simulators.values())].join(' · '),
  ...['crash', 'failure', 'failed', 'unknown', 'lost reply', 'restart'].filter(having).flatMap(badge =>
    [' ', make('span', `badge ${/lost|restart/.test(badge) ? 'doubt' : 'bad'}`, `${badge}: ${having(badge)}`)]),
  trace.damaged ? ` · ${count(trace.damaged, 'damaged line')} left out` : '');
filter();
// A test's failure often only repeats the error of the call before it, which has more to show.
const failure = entries.findLast(entry => entry.kind === 'failure');
const failedCall = entries[failure?.number - 2];
// The page opens at the likeliest cause: a crash, the last failure, or the first doubt.
choose(entries[Number(location.hash.slice(1)) - 1]
  ?? entries.find(entry => entry.kind === 'crash') ?? (failedCall?.error ? failedCall : failure)
  ?? entries.findLast(entry => entry.level === 'bad') ?? entries.find(entry => entry.level) ?? entries[0]);
if (!entries.length) byId('details').append('This trace has no call.');
timeline.focus();

// Builds the page from the report. Users' text only ever becomes text nodes.

const FEW_FINDINGS = 3;
const FINDING_TONES = { new: 'worse', fixed: 'better', known: 'neutral' };

const report = JSON.parse(document.getElementById('report').textContent);
const diagrams = JSON.parse(document.getElementById('diagrams').textContent);
const search = document.getElementById('search');
const sections = [];
const clear = document.getElementById('clear');
// The filters, by the name that each has in the address.
const choices = new Map();

const badge = (text, tone = 'plain') => element('span', `badge ${tone}`, text);
const soft = text => element('span', 'soft', text);
const count = (number, noun) => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
const isNew = finding => finding.status === 'new';
const entry = (...parts) => element('div', 'entry', ...parts);

function planName(name) {
  const [, prefix, rest] = name.match(/^((?:[a-z_]\w*\.)+(?=[A-Z]\S*\/))?(.*)$/s);
  return element('b', 'name', soft(prefix ?? ''), rest);
}

// The body is built when first opened, so that a thousand plans cost a thousand lines and no more.
function expandable(parts, body, open) {
  const details = element('details', '', element('summary', 'entry', ...parts));
  const fill = () => details.childElementCount === 1 && details.append(...body());
  details.ontoggle = fill;
  if (open) {
    details.open = true;
    fill();
  }
  return details;
}

const address = () => new URLSearchParams(location.hash.slice(1));

// The address holds the search and the filter, so that a link shows what its sender saw.
function go(changes, replace) {
  const state = address();
  for (const [key, value] of Object.entries(changes)) {
    if (value) state.set(key, value);
    else state.delete(key);
  }
  location[replace ? 'replace' : 'assign'](`#${state}`);
  filter();
}

function choice(name, button, selects) {
  choices.set(name, { button, selects });
  button.onclick = () => go({ show: address().get('show') === name ? '' : name });
  return button;
}

function section(title, items, hint) {
  if (!items.length) return;
  const list = element('div', 'list', ...items.map(item => item.view));
  const view = element('section', '', element('h2', '', title), list);
  if (hint) view.append(element('p', 'hint', ...hint));
  document.querySelector('main').append(view);
  sections.push({ view, items });
}

function filter() {
  const typed = address().get('search') ?? '';
  const name = address().get('show');
  const chosen = choices.get(name);
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = item => {
    if (words.length) item.searched ??= item.texts().join('\n').toLowerCase();
    return words.every(word => item.searched.includes(word)) && (!chosen || chosen.selects(item));
  };
  const show = item => {
    const shown = item.members ? item.members.filter(show).length : Number(matches(item));
    item.counted?.(shown, words.length > 0);
    item.view.hidden = !shown;
    return shown;
  };
  for (const { view, items } of sections) view.hidden = !items.filter(show).length;
  for (const each of choices.values()) each.button.setAttribute('aria-pressed', each === chosen);
  if (search.value !== typed) search.value = typed;
  clear.hidden = !chosen;
  clear.textContent = `Showing only: ${name} \u00d7`;
  const nothing = document.getElementById('nothing');
  nothing.hidden = sections.some(({ view }) => !view.hidden);
  nothing.textContent = chosen ? `Nothing matches among "${name}".` : 'Nothing matches.';
}

const figureTexts = ({ figures }) => figures.map(figure => figure.text.replace('->', '\u2192'));

function costView(plan) {
  const figures = figureTexts(plan).map(text => element('span', 'figure', text));
  return figures.length ? [element('div', 'entry figures', ...figures)] : [];
}

function changeView(change, number, plan, drawing) {
  const ownFigures = figureTexts(change).filter(text => !figureTexts(plan).includes(text));
  const consequences = [...change.consequences, ...ownFigures].map(line => element('div', 'soft', line));
  const sentence = element(drawing.has(number) ? 'button' : 'span', 'sentence', change.sentence);
  if (drawing.has(number)) sentence.onclick = () => drawing.point(number);
  return entry(
    badge(`${number} ${change.verdict}`, TONES[change.verdict]),
    element('div', '', sentence, ...consequences),
  );
}

function planItem(plan, index) {
  const [before, after, words = ''] = diagrams[index];
  const head = [badge(plan.status, TONES[plan.status]), planName(plan.name)];
  if (plan.cost) head.push(element('b', `factor ${TONES[plan.status] ?? 'plain'}`, plan.cost));
  if (plan.accepted) head.push(badge('accepted'));
  const gist = plan.problem || plan.changes.map(change => change.sentence).join('; ');
  const body = () => {
    const drawing = diagram(before, after, plan.changes);
    const changes = plan.changes.map((change, at) => changeView(change, at + 1, plan, drawing));
    const problem = plan.problem ? [entry(plan.problem)] : [];
    return [element('div', 'changes', ...costView(plan), ...problem, ...changes), drawing.view];
  };
  // An open plan would push the other regressions off the screen.
  const open = index === 0 && report.plans[1]?.status !== 'worse' && !report.findings.some(isNew);
  return {
    plan,
    view:
      before || after ? expandable([...head, element('span', 'gist', gist)], body, open) : entry(...head, soft(gist)),
    texts: () => [
      plan.name,
      gist,
      words,
      ...plan.changes.flatMap(change => [change.cause, change.sentence, ...change.consequences]),
      ...[before ?? [], after ?? []].flat().flatMap(node => node.slice(2)),
    ],
  };
}

function causeItem(cause) {
  const names = new Set(cause.plans);
  const view = element(
    'button',
    'entry',
    badge(cause.verdict, cause.verdict),
    cause.cause,
    soft(count(names.size, 'plan')),
  );
  const sentences = () =>
    report.plans
      .flatMap(plan => plan.changes.filter(change => change.cause === cause.cause))
      .map(change => change.sentence);
  return {
    cause,
    view: choice(`${cause.verdict}: ${cause.cause}`, view, item => item.cause === cause || names.has(item.plan?.name)),
    texts: () => [cause.cause, ...cause.plans, ...sentences()],
  };
}

function findingItem(finding, ...lead) {
  const text = element('div', '', ...lead, planName(finding.name), element('div', '', finding.message));
  const head = [badge(finding.status, FINDING_TONES[finding.status]), text];
  return {
    finding,
    view: finding.detail ? expandable(head, () => [element('pre', '', finding.detail)]) : entry(...head),
    texts: () => Object.values(finding),
  };
}

function grouped(list, key) {
  const groups = new Map();
  for (const item of list) {
    if (!groups.has(key(item))) groups.set(key(item), []);
    groups.get(key(item)).push(item);
  }
  return [...groups.values()];
}

// One line for each rule, the most often broken first.
function ruleItems(...statuses) {
  const findings = report.findings.filter(finding => statuses.includes(finding.status));
  return grouped(findings, finding => finding.rule)
    .sort((one, other) => other.length - one.length)
    .map(group => {
      const members = group.map(finding => findingItem(finding));
      const tally = badge('', FINDING_TONES[group[0].status]);
      const view = element(
        'details',
        'rule',
        element(
          'summary',
          'entry',
          tally,
          element('code', '', group[0].rule),
          element('span', 'gist', group[0].message),
        ),
        ...members.map(member => member.view),
      );
      const counted = (shown, searching) => {
        tally.textContent = count(shown, 'finding');
        view.open ||= searching && shown > 0;
      };
      view.open = findings.length <= FEW_FINDINGS;
      return { members, view, counted };
    });
}

// Most plans skip the same few rules, so there is one entry for each reason.
function notAppliedItems() {
  const skipped = report.findings.filter(({ status }) => status === 'not applied');
  return grouped(skipped, finding => finding.message).map(findings => {
    const distinct = field => [...new Set(findings.map(finding => finding[field]))];
    const names = distinct('name');
    const name = names.length === 1 ? names[0] : count(names.length, 'test');
    const rule = distinct('rule').join(', ');
    return findingItem({ ...findings[0], rule, name, detail: names.join('\n') }, element('code', '', rule), ' ');
  });
}

function plainItem(label, name, remark) {
  return { label, view: entry(badge(label), planName(name), soft(remark)), texts: () => [name, remark] };
}

function addFilter(label, tone, selects) {
  const number = sections.flatMap(({ items }) => items.flatMap(item => item.members ?? item)).filter(selects).length;
  if (!number) return;
  const button = element('button', tone ?? 'plain', element('b', '', number.toLocaleString('en')), ` ${label}`);
  document.getElementById('filters').append(choice(label, button, selects));
}

const plans = report.plans.map(planItem);
const plansThatAre = (...statuses) => plans.filter(item => statuses.includes(item.plan.status));
// Where each cause has one plan, the list of plans says it all.
const causes = report.causes.some(cause => cause.plans.length > 1) ? report.causes : [];

section('Regressions', plansThatAre('worse'));
section('New rule violations', ruleItems('new'));
section('Could not be judged', plansThatAre('incomplete', 'inconclusive', 'unreadable'));
section('Regressions by cause', causes.filter(cause => cause.verdict === 'worse').map(causeItem));
section('Other changes by cause', causes.filter(cause => cause.verdict !== 'worse').map(causeItem));
section('Other changes', plansThatAre('neutral', 'better'));
section('Not compared', plansThatAre('new', 'removed', 'recorded'));
section('Fixed, known and waived violations', ruleItems('fixed', 'known', 'waived'));
section(
  'Rules that selected nothing',
  report.idleRules.map(rule => plainItem('idle', rule, 'in no plan of this run')),
);
section(
  'Unused files',
  report.unused.map(file => plainItem('unused', file.name, file.reason)),
  [element('code', '', 'accept --delete-unused'), ' deletes those whose test is gone.'],
);
section('Rules that could not apply', notAppliedItems());
section('Unchanged', plansThatAre('unchanged'));

for (const status of new Set(report.plans.map(plan => plan.status))) {
  addFilter(status, TONES[status], item => item.plan?.status === status);
}
for (const status of new Set(report.findings.map(finding => finding.status))) {
  addFilter(
    status === 'new' ? 'against the rules' : status,
    FINDING_TONES[status],
    item => item.finding?.status === status,
  );
}
addFilter('unused', 'plain', item => item.label === 'unused');

document.title = `PlanUnit: ${report.headline}`;
document.querySelector('h1').textContent = report.headline;
search.oninput = () => go({ search: search.value }, true);
clear.onclick = () => go({ show: '' });
window.onhashchange = filter;
filter();

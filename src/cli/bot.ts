import { UsageError } from '../arguments/arguments.ts';
import type { Me } from '../protocol/players.ts';
import type { Tournament } from '../protocol/tournaments.ts';
import { OPENINGS, RULES } from '../rules/ruleset.ts';
import { endAllPrograms } from './bot/brain-process.ts';
import { log, quoteName } from './bot/log.ts';
import { OnlineBot } from './bot/online-bot.ts';
import { type Policy, whyNotRules } from './bot/policy.ts';
import { probe } from './bot/probe.ts';
import { readSettings } from './bot/settings.ts';
import { Refusal, Site } from './bot/site.ts';

type Settings = ReturnType<typeof readSettings>;

/** What the flags ask for, or without them all that the program can play. */
async function findPolicy({ command, rules, openings, limits }: Settings) {
  const wanted = { exact: rules?.includes('exact') ?? true, swap2: openings?.includes('swap2') ?? true };
  const { playsExact, swap2 } = await probe(command, wanted);
  if (rules && wanted.exact && !playsExact)
    throw new UsageError(
      '--rules has exact, but under INFO rule 1 the program refuses to play, or takes six for a win',
    );
  if (openings && wanted.swap2 && !swap2)
    throw new UsageError('--openings has swap2, but the program does not answer SWAP2BOARD');
  const policy: Policy = {
    ...limits,
    rules: rules ?? RULES.filter((rule) => rule !== 'exact' || playsExact),
    openings: openings ?? OPENINGS.filter((opening) => opening !== 'swap2' || swap2),
  };
  return { policy, swap2 };
}

/** `given` is its link, its id or its code. Returns the function that joins it, which is also the way back after a forfeit. */
async function enterTournament(site: Site, given: string, policy: Policy): Promise<() => Promise<unknown>> {
  const key = encodeURIComponent(/\/(?:tournament|join)\/([^/?#]+)/.exec(given)?.[1] ?? given);
  try {
    const { id } = await site.request<{ id: string }>(`codes/${key}`).catch(() => ({ id: key }));
    const tournament = await site.request<Tournament>(`tournaments/${id}`);
    const obstacle = whyNotRules(policy, tournament);
    if (obstacle) throw new UsageError(`the bot cannot enter that tournament: ${obstacle}`);
    const join = () => site.request(`tournaments/${id}/join`, {});
    // A bot that is restarted with the same flags must come back to its other games.
    const isOver = tournament.state === 'finished' || tournament.endedEarly !== null;
    if (!isOver) await join();
    log(`${isOver ? 'No more games are paired in' : 'Entered'} ${JSON.stringify(tournament.name)}`);
    return join;
  } catch (error) {
    throw error instanceof Refusal ? new UsageError(`the bot cannot enter that tournament: ${error.message}`) : error;
  }
}

async function goOnline(settings: Settings, stop: (failure: Error) => void): Promise<OnlineBot> {
  const { origin, token, command, maxMoveMs, tournament } = settings;
  const site = new Site(origin, token, stop);
  const me = await site.request<Me>('me');
  if (!me.bot)
    throw new UsageError(`${quoteName(me)} is a person's account; a program plays from one that was made for a bot`);
  const { policy, swap2 } = await findPolicy(settings);
  log(`${quoteName(me)} plays the rules ${policy.rules.join(', ')}, with the openings ${policy.openings.join(', ')}`);
  const rejoin = tournament ? await enterTournament(site, tournament, policy) : undefined;

  return new OnlineBot(
    { site, botId: me.id, policy, command, swap2, maxMoveMs },
    () => void rejoin?.().catch(() => {}),
    () => stop(new Error('another copy of this bot has come online, and takes over')),
  );
}

export async function run(args: string[]): Promise<void> {
  const settings = readSettings(args, process.env);
  let bot: OnlineBot | undefined;
  const failure = await new Promise<Error | undefined>((stop) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop(undefined));
    goOnline(settings, stop).then((online) => {
      bot = online;
    }, stop);
  });
  bot?.stop();
  await endAllPrograms();
  if (failure) throw failure;
  log('Offline');
  // A request, or a slow game's move, may still be under way.
  process.exit();
}

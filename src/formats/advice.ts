// Remedies that several messages share.

/** Ends a message. `init` takes it off the messages that it prints. */
export const INIT_ADVICE = ' "sokoban-solve init" works out a config for your game.';

export const EXPORT_ADVICE = 'export the levels as JSON Lines, each line like {"rows": ["#####", "#@$.#", "#####"]}';

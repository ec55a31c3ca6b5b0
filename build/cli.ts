import { type CAC, cac } from 'cac'
import { version } from '../package.json'
import { startRunnerIfCold } from './commands/head-start.ts'
import { saveCodeCache } from './package/code-cache.ts'
import { CommandError, UsageError } from './shared/command-error.ts'
import { nearest } from './shared/nearest.ts'

/** Each command's code loads only when it is called. An action resolves to the exit status. */
function commands(): CAC {
  const cli = cac('showwork')
  cli
    .command('build', 'Run the lessons, and write site/ and snapshots/')
    .option('--out <dir>', 'Write the site here instead')
    .option('--no-cache', 'Run every lesson')
    .option('--jobs <n>', 'Run at most this many lessons at once')
    .option('--shard <i/n>', 'Build one share of the lessons')
    .option('--quiet', 'Print only errors and warnings')
    .option('--json', 'Print the result as one JSON object')
    .action(async (options) => {
      await startRunnerIfCold()
      return (await import('./commands/build.ts')).buildCommand(options)
    })
  cli
    .command('check [...lessons]', 'Run the lessons afresh, check their types, and fail if snapshots/ would change')
    .option('--seeds <n>', 'Also rerun with this many other seeds, and fail on a claim that breaks')
    .option('--seed <k>', 'Replay one of those seeds, and show what it changes')
    .option('--out <dir>', 'The folder that build is given for the site')
    .option('--jobs <n>', 'Run at most this many lessons at once')
    .option('--shard <i/n>', 'Check one share of the lessons')
    .option('--quiet', 'Print only errors and warnings')
    .action(async (lessons, options) => (await import('./commands/check.ts')).checkCommand(lessons, options))
  cli
    .command('diff [ref]', 'Show how the results changed since a git ref (default: HEAD)')
    .option('--format <format>', 'text, markdown, html or json')
    .action(async (ref, options) => (await import('./commands/diff.ts')).diffCommand(ref, options))
  cli
    .command('dev', 'Serve the site, and rebuild it on every save')
    .option('--port <n>', 'Serve on this port if it is free')
    .option('--host [address]', 'Let other machines see it too')
    .action(async (options) => (await import('./commands/dev.ts')).devCommand(options))
  cli
    .command('init [dir]', 'Start a small working project')
    .action(async (folder) => (await import('./commands/init.ts')).initCommand(folder))
  cli
    .command('import <notebook>', 'Make a lesson of a Jupyter notebook')
    .action(async (notebook) => (await import('./commands/import.ts')).importCommand(String(notebook)))
  cli
    .command('export <lesson>', 'Write a lesson as one file that runs without this project')
    .option('--to <format>', 'ipynb, for Jupyter with Deno; or script, for Node')
    .option('--out <file>', 'The file to write')
    .action(async (lesson, options) =>
      (await import('./commands/export/export.ts')).exportCommand(String(lesson), options),
    )
  cli
    .command('strings [language]', "List the interface's words, for the config's `strings`")
    .action(async (language) => (await import('./commands/strings.ts')).stringsCommand(language))
  return cli.help().version(version)
}

async function main(): Promise<number> {
  const cli = commands()
  const { args, options } = cli.parse(process.argv, { run: false })
  if (options.help || options.version) return 0
  if (cli.matchedCommand) return await cli.runMatchedCommand()
  const names = cli.commands.map(({ name }) => name)
  if (args[0] === undefined) throw new UsageError(`Name a command: ${names.join(', ')}.`)
  throw new UsageError(`There is no command "${args[0]}". Did you mean "${nearest(args[0], names)}"?`)
}

async function report(thrown: unknown): Promise<number> {
  if (thrown instanceof CommandError) {
    await (await import('./commands/terminal.ts')).printDiagnostics(thrown.diagnostics)
    return 1
  }
  if (thrown instanceof UsageError || (thrown instanceof Error && thrown.name === 'CACError')) {
    process.stderr.write(`showwork: ${thrown.message}\nRun \`showwork --help\` to see how it is called.\n`)
    return 2
  }
  const detail = process.env.SHOWWORK_DEBUG && thrown instanceof Error ? thrown.stack : thrown
  process.stderr.write(
    `showwork: ${detail}\nThis may be a fault in Showwork. Set SHOWWORK_DEBUG=1 to see where, and report it.\n`,
  )
  return 1
}

// EPIPE, when a reader such as `head` closes the pipe.
process.stdout.on('error', () => {})

// A config or plugin may wait for something that never comes.
process.once('beforeExit', () => {
  if (process.exitCode !== undefined) return
  process.stderr.write('showwork: The config or a plugin awaits a promise that can never settle.\n')
  process.exitCode = 1
})

void main()
  .catch(report)
  .then((status) => {
    process.exitCode = status
    saveCodeCache()
    // Or it may leave a timer or a socket open.
    setTimeout(() => process.stdout.write('', () => process.stderr.write('', () => process.exit())), 200).unref()
  })

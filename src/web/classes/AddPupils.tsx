import { useState } from 'preact/hooks';
import type { Roster, RosterSource } from '../../protocol/classes.ts';
import { useMutation } from '../api/hooks.ts';
import { request } from '../api/http.ts';
import { schoolMessages } from '../messages/school.ts';
import { Action } from '../tournaments/widgets.tsx';
import { ErrorMessage } from '../ui/ErrorMessage.tsx';

/** One more than the server takes in Base64, so that it refuses a larger file without being sent it all. */
const MAX_FILE_BYTES = 98_305;
const ENCODINGS = { 'windows-1252': 'Windows', macintosh: 'Mac' } as const;
/** The start of an .xlsx or an .ods file, and of an old .xls, in Base64. */
const WORKBOOK = /^(UEsDB|0M8R4)/;

async function base64Of(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  // Its first bytes are enough for the server to say what it is.
  return WORKBOOK.test(base64) ? base64.slice(0, 8) : base64;
}

/** The names are read from a text or a file, and shown, before any account is made. */
export function AddPupils({ path, onAdd }: { path: string; onAdd(names: readonly string[]): Promise<unknown> }) {
  const t = schoolMessages().classes;
  const mutation = useMutation();
  const [text, setText] = useState('');
  const [read, setRead] = useState<Roster & { source: RosterSource }>();
  const check = async (source: RosterSource) =>
    setRead({ ...(await request<Roster>(`${path}/roster`, source)), source });

  if (read && !read.problem) {
    const edit = () => {
      setText(read.names.join('\n'));
      setRead(undefined);
    };
    return (
      <div class="stack">
        <b role="status">{t.found(read.names.length)}</b>
        <ol class="found">
          {read.names.map((name, index) => (
            <li key={index}>{name}</li>
          ))}
        </ol>
        <Action isPrimary run={() => onAdd(read.names)}>
          {t.makeCards}
        </Action>
        <button type="button" class="button" onClick={edit}>
          {t.edit}
        </button>
      </div>
    );
  }
  const open = (input: HTMLInputElement) => {
    const [file] = Array.from(input.files ?? []);
    input.value = '';
    if (file) mutation.run(async () => check({ base64: await base64Of(file) }));
  };
  return (
    <div class="stack">
      <label class="form-field">
        {t.list}
        <textarea
          rows={5}
          value={text}
          spellcheck={false}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      {read?.problem && (
        <p class="error" role="alert">
          {t.problems[read.problem]} {read.row && t.row(read.row)}
        </p>
      )}
      {read?.problem === 'encoding' && (
        <div class="pair">
          {(['windows-1252', 'macintosh'] as const).map((encoding) => (
            <button
              key={encoding}
              type="button"
              class="button"
              onClick={() => mutation.run(() => check({ ...read.source, encoding }))}
            >
              {ENCODINGS[encoding]}
            </button>
          ))}
        </div>
      )}
      <ErrorMessage failure={mutation.failure} />
      <Action isPrimary run={() => check({ text })}>
        {t.check}
      </Action>
      <label class="button file-button">
        {t.file}
        <input type="file" class="visually-hidden" onChange={({ currentTarget }) => open(currentTarget)} />
      </label>
    </div>
  );
}

// A migration that has been released never changes.
import { VERSION_4 } from './sql-migration-4.js';
import { CALL_RUNS, conversationKey, ERASED, ownerKey, rowKeysOf, WAITING } from './sql-words.js';

// Records are text: jsonb would refuse the character U+0000, and reorder an object's keys.
const TABLES = `CREATE TABLE tool_confirmation_calls (
     user_id text NOT NULL,
     conversation_id text NOT NULL,
     call_id text NOT NULL,
     position bigint GENERATED ALWAYS AS IDENTITY,
     version integer NOT NULL,
     tool text NOT NULL,
     status text NOT NULL,
     deadline bigint,
     record text NOT NULL,
     created_at timestamptz NOT NULL DEFAULT now(),
     updated_at timestamptz NOT NULL DEFAULT now(),
     PRIMARY KEY (user_id, conversation_id, call_id)
   );
   CREATE INDEX tool_confirmation_calls_deadline ON tool_confirmation_calls (deadline) WHERE deadline IS NOT NULL;
   CREATE TABLE tool_confirmation_messages (
     user_id text NOT NULL,
     conversation_id text NOT NULL,
     position integer NOT NULL,
     message text NOT NULL,
     created_at timestamptz NOT NULL DEFAULT now(),
     PRIMARY KEY (user_id, conversation_id, position)
   );`;

// Each insert writes its conversation's row, and so does erasing. They therefore take turns at any isolation level.
// Being a trigger, this also binds instances of an earlier release that are still running.
const CONVERSATIONS = `
  CREATE TABLE IF NOT EXISTS tool_confirmation_conversations (
    conversation_key bytea NOT NULL,
    owner_key bytea NOT NULL,
    erased boolean NOT NULL DEFAULT false,
    PRIMARY KEY (conversation_key, owner_key)
  );
  CREATE OR REPLACE FUNCTION tool_confirmation_admit() RETURNS trigger
  LANGUAGE plpgsql SET search_path FROM CURRENT AS $admit$ BEGIN
    INSERT INTO tool_confirmation_conversations AS known VALUES (${rowKeysOf('NEW')})
      ON CONFLICT (conversation_key, owner_key) DO UPDATE SET erased = false WHERE NOT known.erased;
    IF NOT FOUND THEN RAISE 'The conversation was erased.' USING ERRCODE = '${ERASED}'; END IF;
    RETURN NEW;
  END $admit$;
  CREATE TRIGGER admit BEFORE INSERT ON tool_confirmation_calls
    FOR EACH ROW EXECUTE FUNCTION tool_confirmation_admit();
  CREATE TRIGGER admit BEFORE INSERT ON tool_confirmation_messages
    FOR EACH ROW EXECUTE FUNCTION tool_confirmation_admit();
  INSERT INTO tool_confirmation_conversations SELECT ${rowKeysOf('used')} FROM (
    SELECT user_id, conversation_id FROM tool_confirmation_calls
    UNION SELECT user_id, conversation_id FROM tool_confirmation_messages
  ) AS used ON CONFLICT DO NOTHING;`;

// A call is judged as it is deleted, when nobody can claim it any more. Raising undoes the whole erasure.
const ERASE = `
  CREATE OR REPLACE FUNCTION tool_confirmation_erase(whose text, which text, cutoff timestamptz, clock bigint)
  RETURNS void LANGUAGE plpgsql SET search_path FROM CURRENT AS $erase$
  DECLARE users text[]; ids text[]; runs boolean;
  BEGIN
    SELECT array_agg(user_id), array_agg(conversation_id) INTO users, ids FROM (
      SELECT user_id, conversation_id FROM (
        SELECT user_id, conversation_id, created_at AS written_at FROM tool_confirmation_messages
        UNION ALL SELECT user_id, conversation_id, updated_at FROM tool_confirmation_calls
        UNION ALL SELECT whose, which, '-infinity' WHERE which IS NOT NULL
      ) AS writes
      WHERE (whose IS NULL OR user_id = whose) AND (which IS NULL OR conversation_id = which)
      GROUP BY 1, 2 HAVING cutoff IS NULL OR max(written_at) < cutoff ORDER BY 1, 2
    ) AS chosen;
    INSERT INTO tool_confirmation_conversations
      SELECT ${rowKeysOf('chosen')}, true FROM unnest(users, ids) AS chosen (user_id, conversation_id)
      ON CONFLICT (conversation_key, owner_key) DO UPDATE SET erased = true;
    WITH gone AS (
      DELETE FROM tool_confirmation_calls WHERE (user_id, conversation_id) IN (SELECT * FROM unnest(users, ids))
      RETURNING status, deadline
    ) SELECT bool_or(status IN ('queued', 'running') AND deadline > clock) INTO runs FROM gone;
    IF runs THEN RAISE 'A call is running.' USING ERRCODE = '${CALL_RUNS}'; END IF;
    DELETE FROM tool_confirmation_messages WHERE (user_id, conversation_id) IN (SELECT * FROM unnest(users, ids));
  END $erase$;`;

// Of a ledger that is in use, the owner and the roles that log in keep their access. An API's roles are switched to
// and do not log in, but on some hosts they may, so their usual names are left out too.
const ROW_SECURITY = `
  DECLARE
    tables text[] := '{tool_confirmation_calls, tool_confirmation_messages, tool_confirmation_conversations,
      tool_confirmation_schema}';
    each_table text; each_role name;
  BEGIN
    FOREACH each_table IN ARRAY tables LOOP
      EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY', each_table);
    END LOOP;
    FOR each_role IN SELECT rolname FROM pg_roles WHERE in_use AND NOT rolsuper AND rolname <> current_user AND (
      oid = (SELECT relowner FROM pg_class WHERE oid = 'tool_confirmation_calls'::regclass)
      OR rolcanlogin AND rolname NOT IN ('anon', 'anonymous', 'authenticated', 'authenticator')
        AND has_table_privilege(oid, 'tool_confirmation_calls', 'SELECT')
    ) LOOP
      EXECUTE format('GRANT SELECT ON tool_confirmation_conversations TO %I', each_role);
      IF has_table_privilege(each_role, 'tool_confirmation_calls', 'INSERT') THEN
        EXECUTE format('GRANT INSERT, UPDATE ON tool_confirmation_conversations TO %I', each_role);
      END IF;
      FOREACH each_table IN ARRAY tables LOOP
        EXECUTE format('CREATE POLICY %I ON %I TO %I USING (true)', each_role, each_table, each_role);
      END LOOP;
    END LOOP;
  END;`;

const millisecondsOf = (time: string): string => `(extract(epoch FROM ${time}) * 1000)::bigint`;

// It stays escaped as in JSON, since PostgreSQL's own JSON refuses some characters that a message may hold.
const textAfter = (message: string, opening: string): string =>
  String.raw`left(substring(left(${message}, 4000) FROM '${opening}"((?:[^"\\]|\\.)+)'), 200)`;

const titleOf = (message: string): string => `CASE WHEN ${message} LIKE '{"role":"user"%' THEN
  coalesce(${textAfter(message, '"text":')}, ${textAfter(message, String.raw`"files":\[\{"name":`)}) END`;

const rowOf = (row: string): string => `(conversation_key, owner_key) = (${rowKeysOf(row)})`;

// A conversation's row names it for as long as it has its first message, however that is deleted.
// The trigger's plan is made once, perhaps while the table is tiny, and PGlite never analyses a table again.
const HISTORY = `
  ALTER TABLE tool_confirmation_conversations
    ADD user_id text, ADD conversation_id text, ADD title text, ADD written_at bigint;
  CREATE OR REPLACE FUNCTION tool_confirmation_list() RETURNS trigger
  LANGUAGE plpgsql SET search_path FROM CURRENT SET enable_seqscan = off AS $list$ BEGIN
    IF TG_OP = 'INSERT' THEN
      UPDATE tool_confirmation_conversations SET user_id = NEW.user_id, conversation_id = NEW.conversation_id,
        title = coalesce(title, ${titleOf('NEW.message')}), written_at = ${millisecondsOf('NEW.created_at')}
        WHERE ${rowOf('NEW')};
    ELSE
      UPDATE tool_confirmation_conversations SET user_id = NULL, conversation_id = NULL, title = NULL, written_at = NULL
        WHERE ${rowOf('OLD')};
    END IF;
    RETURN NULL;
  END $list$;
  CREATE TRIGGER list AFTER INSERT ON tool_confirmation_messages
    FOR EACH ROW EXECUTE FUNCTION tool_confirmation_list();
  CREATE TRIGGER unlist AFTER DELETE ON tool_confirmation_messages
    FOR EACH ROW WHEN (OLD.position = 0) EXECUTE FUNCTION tool_confirmation_list();
  UPDATE tool_confirmation_conversations SET user_id = used.user_id, conversation_id = used.conversation_id,
    written_at = ${millisecondsOf('used.latest')},
    title = (
      SELECT ${titleOf('message')} FROM tool_confirmation_messages AS said
      WHERE said.user_id = used.user_id AND said.conversation_id = used.conversation_id
        AND message LIKE '{"role":"user"%' ORDER BY position LIMIT 1
    )
    FROM (
      SELECT user_id, conversation_id, max(created_at) AS latest FROM tool_confirmation_messages GROUP BY 1, 2
    ) AS used WHERE ${rowOf('used')};
  CREATE INDEX tool_confirmation_conversations_newest
    ON tool_confirmation_conversations (user_id, written_at, conversation_id) WHERE user_id IS NOT NULL;
  CREATE INDEX tool_confirmation_calls_waiting ON tool_confirmation_calls (user_id, conversation_id) WHERE ${WAITING};
  CREATE OR REPLACE FUNCTION tool_confirmation_delete(whose text, which text) RETURNS boolean
  LANGUAGE plpgsql SET search_path FROM CURRENT AS $delete$ BEGIN
    UPDATE tool_confirmation_conversations SET erased = true WHERE user_id = whose
      AND (conversation_key, owner_key) = (${conversationKey('which')}, ${ownerKey('whose', 'which')});
    IF NOT FOUND THEN RETURN false; END IF;
    DELETE FROM tool_confirmation_messages WHERE user_id = whose AND conversation_id = which;
    RETURN true;
  END $delete$;`;

/** Each entry takes the schema one version on, in PL/pgSQL. `in_use` says that the ledger was there before. */
export const MIGRATIONS = [TABLES, CONVERSATIONS + ERASE + ROW_SECURITY, HISTORY, VERSION_4];

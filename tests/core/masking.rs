//! What is masked, and what stays readable.

use crate::support::{test, token};
use command_log::secrets::{Kind, could_be_secret, is_secret_file, is_secret_name, mask, suspect, values};

#[test]
fn each_shape_in_the_table_is_masked_wherever_it_stands() {
    let rows = include_str!("../../data/secret-shapes.tsv").lines().filter(|line| !line.starts_with('#'));
    let samples =
        rows.map(|row| row.rsplit('\t').next().unwrap().replace('~', "a1B2c3D4e5F6").replace('^', "Q7W8E9R2"));
    let github = ["gho", "ghu", "ghs", "ghr"].map(|prefix| token().replace("ghp", prefix));
    for sample in samples.chain(github) {
        for (before, after) in
            [("echo ", " | wc"), ("x='", "'"), ("a\\n", ""), ("?q=%20", "&b"), ("한글", "글"), ("old-", "")]
        {
            assert_eq!(mask(&format!("{before}{sample}{after}")), format!("{before}***{after}"), "{sample}");
        }
        assert!(suspect(&sample).is_some(), "{sample}");
    }
}

#[test]
fn values_are_masked_by_their_place() {
    // `§` stands for the secret, and for the mask.
    let places = [
        "KEY=§ ./run",
        "export API_TOKEN=§; make",
        "PGPASSWORD='§' psql && ls",
        "docker run -e \"DB_PASSWORD=§\" img",
        "AWS_SECRET_ACCESS_KEY=§ SECRET_KEY_BASE=§ rails s",
        "cat > .env <<EOF\nPORT=3000\nSTRIPE_KEY=§\nEOF",
        "cat > c.yml <<EOF\npassword: §\nport: 1\nEOF",
        "cat > c.ini <<EOF\r\napi_key = §\r\nEOF",
        "echo '{\"apiKey\": \"§\", \"n\": 1}'",
        "curl -d \"{\\\"password\\\":\\\"§\\\"}\" x",
        "echo ${TOKEN:-§}",
        "curl -H 'Authorization: Bearer §' x",
        "curl -H \"authorization: token §\" -H 'X-Api-Key: §' x",
        "curl -H 'Cookie: §' x",
        "curl 'https://x.test/a?access_token=§&page=2'",
        "git clone https://me:§@github.com/a/b",
        "psql postgres://me:§@db:5432/app",
        "tool --password § --verbose",
        "TOKEN=§;rm -rf build",
        "curl -H 'Authorization: Api-Key §' -fsSLku admin:§ x",
        "curl -u \"bob\":§ x; http -a bob:§ x; twine upload -p § dist",
        "curl -H \"Authorization: Basic $(echo -n § | base64)\" x",
        "gh secret set A --body \"$(echo §)\"",
        "export TOKEN=${TOKEN:-§} PASSWORD=${OTHER:-§}",
        "gh api hooks -f 'config[secret]=§'",
        "npm config set //registry.test/:_authToken §",
        "gh secret -R a/b set A -b §; gh variable set API_TOKEN --body §",
        "gh secret set A <<EOF && gh secret set B -b §\n§\nEOF",
        "run([\"mysql\", \"--password\", \"§\"])",
        "password: str = \"§\"",
        "machine x.test login me password §",
        "<password>§</password>",
        "- name: DB_PASSWORD\n  value: §\n",
        "echo it's done; KEY='§' run",
        "tool --api-key=§ --token \"§\"",
        "mysql -u root -p§ app",
        "mysqldump -e 'a; b' -p'§' app",
        "curl -u me:§ x",
        "curl -su 'me:§' x; curl --user=me:§ y",
        "sshpass -p § ssh -p 22 host",
        "docker login -u me -p §",
        "echo § | docker login --password-stdin",
        "redis-cli -a § ping",
        "aws configure set aws_secret_access_key §",
        "npm config set //registry.test/:_authToken=§",
        "psql -c \"ALTER USER me PASSWORD '§'\"",
        "gh secret set NAME --body § -R a/b",
        "gh secret set NAME -b\"§\"",
        "echo -n '§' | gh secret set NAME",
        "printf '%s' \"§\" | gh secret set NAME",
        "gh secret set NAME <<< '§'",
        "gh secret set NAME <<'EOF'\n§\nEOF\nls",
        "cat <<EOF | gh secret set NAME\n§\nEOF",
        "V=§; gh secret set NAME -b \"$V\"",
        "echo '-----BEGIN RSA PRIVATE KEY-----\n§\n-----END RSA PRIVATE KEY-----' > id",
    ];
    for place in places {
        for secret in ["hunter22x", "3f786850e387550fdab836ed7e6dc881de23001b", "p4ss/w0rd+=="] {
            assert_eq!(mask(&place.replace('§', secret)), place.replace('§', "***"));
        }
        assert_eq!(mask(&place.replace('§', "***")), place.replace('§', "***"));
    }
}

#[test]
fn a_value_is_masked_to_its_end_however_it_is_quoted() {
    for value in [
        "'two words'",
        "\"say \\\"hi\\\" now\"",
        "'it'\\''s here'",
        "two\\ words",
        "ab'c d'e",
        "$'a b'",
        "a&b",
        "${PREFIX}b",
        "/abc/d+e",
        "'$ecret'",
    ] {
        let masked = mask(&format!("PASSWORD={value} run")).into_owned();
        assert_eq!(masked.replace(['\'', '"', '$'], ""), "PASSWORD=*** run", "{value}");
    }
    assert_eq!(mask("PASSWORD=a&b;ls\nKEY='unclosed a\nls"), "PASSWORD=***;ls\nKEY='***\nls");
    assert_eq!(mask("cat > .env <<EOF\nPASSWORD=a&b;c\nEOF"), "cat > .env <<EOF\nPASSWORD=***\nEOF");
}

#[test]
fn what_is_no_secret_stays_as_it_is() {
    let texts = [
        "git show 3f786850e387550fdab836ed7e6dc881de23001b 123e4567-e89b-12d3-a456-426614174000",
        "TOKEN=$GITHUB_TOKEN KEY=\"${OTHER}\" PASSWORD=$(cat pw) run --password \"$PW\"",
        "curl -H \"Authorization: Bearer $TOKEN\" -u \"$USER:$PASS\" https://me:${PW}@x.test",
        "KEY=~/.ssh/id_rsa SSH_KEY=/home/me/.ssh/id TOKEN_FILE=token.txt run --private-key certs/a.pem",
        "sort --key=2 -u; mkdir -p a; ssh -p22 h; docker run -u 1000:1000 -p 80:80 i; mysql -p app",
        "git commit -m 'auth: fix the login' -m 'token: refresh when it expires'",
        "sorted(xs, key=len); token = read_token(); max_tokens=100; if password == other",
        "grep -rn \"TOKEN=\" src | grep \"x\"",
        "gh auth login --with-token < file; gh auth status --show-token; gh secret set API_KEY < key.txt",
        "git clone ssh://git@github.com:22/a/b; curl http://localhost:3000/@me; npm i @scope/pkg@1",
        "cd task-management-dashboard-frontend; pip install sk-learn-extra-utilities-package",
        "echo \"API_KEY=\"$API_KEY > .env && npm run deploy",
        "curl -H \"Authorization: Bearer \"$TOKEN https://x.test/a -X DELETE",
        "print(\"API_KEY=\"+key)\nmain(token=token)\ntoken: str\nid-token: write\n",
        "mkdir login -p src/x; docker run --name mysql -p3306:3306 i; git switch sk-1234-fix-the-login-bug-now",
        "open http://localhost:3000?email=a@b.test; gh variable set REGION -b eu",
        "echo $PWD; PWD=/x OLDPWD=/y MONKEY=1x KEYBOARD=us USE_AUTH=true",
    ];
    for text in texts {
        assert_eq!(mask(text), text);
    }
}

/// Checks a predicate against two lists of words.
fn tells_apart(predicate: fn(&str) -> bool, yes: &str, no: &str) {
    let wrong = yes.split_whitespace().filter(|one| !predicate(one));
    let wrong: Vec<_> = wrong.chain(no.split_whitespace().filter(|one| predicate(one))).collect();
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_variable_is_secret_by_its_name() {
    tells_apart(
        is_secret_name,
        "DB_PASSWORD STRIPE_SECRET_KEY GH_TOKEN api_key DATABASE_URL SENTRY_DSN PGPASSWORD",
        "KEY key ISSUE_KEY CACHE_KEY TOKEN_FILE PWD MAX_TOKENS PASS_COUNT SECRET_NAME NEXT_PAGE_TOKEN",
    );
}

#[test]
fn a_file_is_secret_by_its_name() {
    tells_apart(
        is_secret_file,
        ".env a/.env.local id_rsa a.pem tls.key .netrc .npmrc ~/.aws/credentials /run/secrets/x token.txt .db_password",
        ".env.example id_rsa.pub secrets.md src/token.rs body.txt package.json",
    );
}

#[test]
fn some_values_are_no_secret_under_any_name() {
    tells_apart(could_be_secret, "hunter2 swordfish 83920174", "true 0 300 ~/.ssh/id /etc/app/key <token> ***");
    assert!(!could_be_secret(""));
}

#[test]
fn values_are_what_the_mask_hides() {
    assert_eq!(values("PORT=80\nDB_PASSWORD='a b'\nTOKEN=***\nURL=redis://:hunter2@db"), ["a b", "hunter2"]);
}

#[test]
fn labelled_commands_are_masked_as_labelled_and_only_once() {
    for line in include_str!("../masking/commands.txt").lines().filter(|line| !line.starts_with('#')) {
        let labelled = line.trim_start_matches("! ").replace('⏎', "\n");
        let command = labelled.replace(['«', '»'], "");
        let secrets: Vec<_> = labelled.split(['«', '»']).skip(1).step_by(2).collect();
        let masked = mask(&command);
        let is_right =
            if secrets.is_empty() { masked == command } else { !secrets.iter().any(|secret| masked.contains(secret)) };
        assert_eq!(is_right, !line.starts_with("! "), "{line}\n{masked}");
        assert_eq!(mask(&masked), masked);
    }
}

#[test]
fn only_a_likely_secret_is_suspected() {
    for text in [
        "Fixes the token refresh in 3f786850e387550fdab836ed7e6dc881de23001b. Login now uses OAuth2 and Argon2id.",
        "Run with `GH_TOKEN=ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx` or `API_KEY=your-key-123`.",
        "AKIAIOSFODNN7EXAMPLE, password: <password>, key: 123e4567-e89b-12d3-a456-426614174000",
    ] {
        assert_eq!(suspect(text), None, "{text}");
    }
    for text in ["DB_PASSWORD=hunter22x", "The staging password is Tr0ub4dor9xQz"] {
        assert_eq!(suspect(text), Some(Kind::Password), "{text}");
    }
}

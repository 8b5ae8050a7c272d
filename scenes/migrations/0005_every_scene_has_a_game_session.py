from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scenes", "0004_fill_game_sessions")]

    operations = [
        migrations.AlterField(
            model_name="scene",
            name="session",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="+", to="scenes.gamesession"
            ),
        )
    ]

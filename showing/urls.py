from campaigns.web.routes import Routes

urlpatterns: Routes = []
